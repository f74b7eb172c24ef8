import type { Camera } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { CameraPose } from '../react/control/pose';
import { toVector } from '../react/values';
import type { ControlsOptions } from './orbit';

/** Stiffer than three's, because the picture cannot refine until the camera rests. */
const DAMPING = 0.2;
const FRAMES_A_SECOND = 60;
/** The default limits, as multiples of the first view's distance. */
const [NEAREST, FARTHEST, MOST_PAN] = [0.2, 4, 0.5];
const KEY_TURN = Math.PI / 24;
const KEY_ZOOM = 0.9;
/** CSS pixels that a finger moves before its direction is trusted. */
const SWIPE_SLOP = 6;

/** OrbitControls as a guest on a page: it leaves scrolling alone, orbits by keys, and cannot lose the content. */
export class PageControls extends OrbitControls {
  private readonly listening = new AbortController();

  constructor(camera: Camera, canvas: HTMLElement, focusable: HTMLElement, private readonly options: ControlsOptions) {
    super(camera, canvas);
    const { wheel = options.enableZoom ? 'zoom' : 'scroll', verticalSwipe = 'scroll', ...rest } = options;
    const given = Object.entries(rest).filter(([, value]) => value !== undefined);
    Object.assign(this, { enableDamping: true, dampingFactor: DAMPING }, Object.fromEntries(given));

    if (this.enabled && this.enableRotate) this.cursorStyle = 'grab';
    if (wheel === 'scroll') this.leaveWheel(canvas);
    if (verticalSwipe === 'scroll' || !this.enabled) this.leaveSwipes(canvas);
    focusable.addEventListener('keydown', (event) => event.target === focusable && this.onKey(event), { signal: this.listening.signal });
  }

  /** `update`, with damping that takes the same time at any frame rate. */
  glide(seconds: number): boolean {
    const { dampingFactor } = this;
    this.dampingFactor = 1 - (1 - dampingFactor) ** Math.max(seconds * FRAMES_A_SECOND, 0.25);
    const moved = this.update(seconds);
    this.dampingFactor = dampingFactor;
    return moved;
  }

  /** Updates with no time passing and no momentum left over. */
  settle(): void {
    const { enableDamping } = this;
    this.enableDamping = false;
    this.update(0);
    this.enableDamping = enableDamping;
  }

  /** Sets the limits that the app left out. They always allow the present view, so they bind only the user. */
  fitLimits(home: CameraPose): void {
    const { options, target, cursor } = this;
    const scale = cursor.fromArray(home.target).distanceTo(toVector(home.position));
    const distance = this.getDistance();
    this.minDistance = options.minDistance ?? Math.min(NEAREST * scale, distance, options.maxDistance ?? Infinity);
    this.maxDistance = options.maxDistance ?? Math.max(FARTHEST * scale, distance, this.minDistance);
    this.maxTargetRadius = options.maxTargetRadius ?? Math.max(MOST_PAN * scale, target.distanceTo(cursor));
  }

  override dispose(): void {
    this.listening.abort();
    super.dispose();
  }

  /** Hides a plain wheel event from the controls alone, so that the app's own handlers still hear it. */
  private leaveWheel(canvas: HTMLElement): void {
    const { signal } = this.listening;
    let zooms = this.enableZoom;
    const hide = ({ ctrlKey }: WheelEvent) => {
      zooms = this.enableZoom;
      this.enableZoom &&= ctrlKey;
    };
    canvas.addEventListener('wheel', hide, { signal, passive: true, capture: true });
    canvas.addEventListener('wheel', () => (this.enableZoom = zooms), { signal, passive: true });
  }

  private leaveSwipes(canvas: HTMLElement): void {
    const { signal } = this.listening;
    const [orbits, pinches] = [this.enabled && this.enableRotate, this.enabled && this.enableZoom];
    canvas.style.touchAction = `${orbits ? '' : 'pan-x'} pan-y ${pinches ? '' : 'pinch-zoom'}`;
    // Safari would scroll with two fingers too.
    if (pinches) canvas.addEventListener('touchmove', (event) => event.touches.length > 1 && event.cancelable && event.preventDefault(), { signal, passive: false });

    // The browser sends a few moves before it takes a swipe for scrolling. They would nudge the camera, and cost the samples.
    let undecided: PointerEvent | undefined;
    const holdBack = (event: PointerEvent) => {
      if (event.pointerId !== undecided?.pointerId) return;
      const [across, along] = [event.clientX - undecided.clientX, event.clientY - undecided.clientY].map(Math.abs);
      if (across > Math.max(along, SWIPE_SLOP)) undecided = undefined;
      else event.stopPropagation();
    };
    canvas.addEventListener('pointerdown', (event) => (undecided = event.pointerType === 'touch' && event.isPrimary ? event : undefined), { signal });
    canvas.addEventListener('pointermove', holdBack, { signal });
  }

  /** Orbits for an arrow key and zooms for + and -; OrbitControls' own keys would pan. */
  private onKey(event: KeyboardEvent): void {
    if (!this.enabled || event.altKey || event.ctrlKey || event.metaKey) return;
    const turn = KEY_TURN * this.keyRotateSpeed;
    const rotations: Record<string, () => void> = {
      ArrowLeft: () => this.rotateLeft(turn),
      ArrowRight: () => this.rotateLeft(-turn),
      ArrowUp: () => this.rotateUp(turn),
      ArrowDown: () => this.rotateUp(-turn),
    };
    const zooms: Record<string, () => void> = {
      '+': () => this.dollyIn(KEY_ZOOM),
      '=': () => this.dollyIn(KEY_ZOOM),
      '-': () => this.dollyOut(KEY_ZOOM),
    };
    const move = { ...(this.enableRotate && rotations), ...(this.enableZoom && zooms) }[event.key];
    if (!move) return;
    event.preventDefault();
    move();
    this.settle();
  }
}
