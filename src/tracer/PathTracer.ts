import type { Camera, Scene, WebGLRenderer } from 'three';
import { type Warn, warnOnce } from '../scene/warnings';
import { Losses, MOST_LOSSES } from '../state/Losses';
import { DEFAULT_SETTINGS, mergeSettings, type Settings } from '../state/settings';
import { IDLE_STATUS, logWarning, type Phase, type Status, type Warning } from '../state/status';
import { Store } from '../state/store';
import { Accumulation, type Change } from './Accumulation';
import { type BlobOptions, checkBlobOptions, EXR, isSized } from './capture/options';
import type { Cost } from './cost';
import { Display } from './Display';
import { type Driven, finishPicture, takeSamples } from './flatOut';

export interface PathTracerOptions extends Partial<Settings> {
  /** Told once of each object that is left out or approximated. By default the message goes to the console. */
  onWarning?: (warning: Warning) => void;
}

/** Linear premultiplied RGBA, before exposure and tone mapping, bottom row first. */
export interface Pixels {
  width: number;
  height: number;
  data: Float32Array;
}

/** Milliseconds of GPU work in a frame. */
const FRAME_SLICE = 16;

/** Renders a three.js scene progressively, on a renderer whose drawing buffer sets the size. */
export class PathTracer {
  /** Why the phase is `'fallback'`. */
  error: Error | null = null;

  private readonly store = new Store<Status>(IDLE_STATUS);
  private readonly warn: Warn;
  private readonly lifetime = new AbortController();
  private readonly losses = new Losses();
  private accumulation: Accumulation;
  private display: Display;
  private subject: { scene: Scene; camera: Camera } | null = null;
  private paused = false;
  private finished = false;
  /** Whether unfinished pictures are shown, so that the last one is worth keeping for the next view. */
  private showsProgress = false;
  /** Whether more frames will follow, so that a dissolve can run to its end. */
  private isInFrameLoop = false;
  private disposed = false;
  private readonly driven: Driven = {
    accumulation: () => this.accumulation,
    pace: () => this.losses.pace,
    attempt: (work) => this.attempt(work),
    follow: () => this.subject && this.follow(this.subject.scene, this.subject.camera),
    check: () => {
      this.report();
      this.assertUsable();
    },
  };

  constructor(private readonly renderer: WebGLRenderer, { onWarning, ...settings }: PathTracerOptions = {}) {
    if (!(renderer as { isWebGLRenderer?: boolean } | undefined)?.isWebGLRenderer) throw new TypeError('PathTracer: `renderer` must be a THREE.WebGLRenderer.');
    this.warn = warnOnce(onWarning ?? logWarning);
    this.accumulation = new Accumulation(renderer, mergeSettings('PathTracer', DEFAULT_SETTINGS, settings), this.warn);
    this.display = new Display(renderer, this.accumulation);
    const { signal } = this.lifetime;
    renderer.domElement.addEventListener('webglcontextlost', this.losses.note, { signal });
    renderer.domElement.addEventListener('webglcontextrestored', () => this.startAfresh(this.losses.count < MOST_LOSSES), { signal });
  }

  get status(): Status {
    return this.store.get();
  }

  /** False while `advance` still has work to do on the scene as it last saw it. A frame loop may rest once this is true. */
  get isSettled(): boolean {
    return this.error !== null || ((this.finished || this.paused) && !this.accumulation.needsGuides);
  }

  /** Calls `listener` whenever the status changes. Returns the function that stops it. */
  subscribe(listener: (status: Status) => void): () => void {
    return this.store.subscribe(listener);
  }

  /** Changes settings. One given as `undefined` returns to its default. */
  set(changes: Partial<Settings>): void {
    const { accumulation } = this;
    accumulation.settings = mergeSettings('PathTracer', accumulation.settings, changes);
    if (!this.subject || this.disposed) return;
    this.follow(this.subject.scene, this.subject.camera);
    this.report();
  }

  /** For each frame: notices changes, traces within the frame's budget, and presents. A finished picture does no GPU work. */
  draw(scene: Scene, camera: Camera): void {
    const drawnOver = this.display.wasDrawnOver;
    if (this.advance(scene, camera) || drawnOver) this.present();
    this.display.noteOwnFrames();
  }

  /** `draw` without presenting. Returns whether `present` has something new to show. */
  advance(scene: Scene, camera: Camera): boolean {
    if (this.disposed) return false;
    this.showsProgress = this.isInFrameLoop = true;
    this.follow(scene, camera);
    const { accumulation, display, paused } = this;
    const slice = FRAME_SLICE * this.losses.pace;
    this.attempt(() => display.motion?.advance(slice, paused) || accumulation.submit(slice, { samples: !paused, guides: true }));
    this.report();
    const soon = !paused && !this.error && accumulation.canKeepUp(slice);
    const settled = (paused || accumulation.hasEnoughSamples) && !accumulation.needsGuides;
    return !this.isLost && display.isBehind(scene, this.hasPicture, settled, soon);
  }

  /** Draws the picture so far, or a raster one before the first sample, with the renderer's tone mapping. */
  present(): void {
    if (!this.subject || this.disposed) return;
    const { scene, camera } = this.subject;
    if (this.hasPicture) this.attempt(() => this.display.showTraced(scene, camera));
    if (!this.hasPicture) this.display.showRaster(scene, camera);
  }

  /** Traces flat out until the picture is complete, or for `seconds` and at least one sample, and presents it. */
  async render(scene: Scene, camera: Camera, { seconds = Infinity }: { seconds?: number } = {}): Promise<void> {
    if (!(seconds >= 0)) throw new RangeError(`PathTracer: \`seconds\` must be a number, 0 or more, but is ${String(seconds)}.`);
    this.assertUsable();
    this.paused = this.isInFrameLoop = false;
    this.showsProgress = seconds < Infinity;
    this.follow(scene, camera);
    await takeSamples(this.driven, seconds);
    await this.finishPicture();
    await this.display.motionLoaded;
    this.display.cutDissolve();
    this.report();
    this.present();
  }

  /** The current view, denoised if `denoise` is on. It waits for geometry that is being prepared, but is otherwise all zeros before the first sample. */
  async readPixels(): Promise<Pixels> {
    await this.finishPicture();
    const { subject, accumulation: { film: { width, height } } } = this;
    const data = (subject && (await this.display.read(subject.scene, subject.camera))) ?? new Float32Array(width * height * 4);
    this.assertUsable();
    return { width, height, data };
  }

  /** The picture as displayed or, given a size, traced afresh without disturbing it. */
  async toBlob(options: BlobOptions = {}): Promise<Blob> {
    checkBlobOptions(options);
    const { capture, encodeCanvas, encodeExr } = await import('./capture/capture');
    await this.finishPicture();
    const { renderer, subject, accumulation: { settings }, lifetime: { signal } } = this;
    if (isSized(options)) {
      if (!subject) throw new Error('PathTracer: call `draw` or `render` before `toBlob`, so that there is a scene to capture.');
      // This tracer has already warned of the same scene.
      return capture({ ...subject, renderer, settings, signal, createTracer: (other) => new PathTracer(other, { onWarning() {} }) }, options);
    }
    if (options.type === EXR) return encodeExr(await this.readPixels());
    this.display.cutDissolve();
    this.present();
    return encodeCanvas(renderer.domElement, options);
  }

  /** Counts the work of a few samples of the current view. It compiles a shader of its own, and keeps the picture's samples. */
  async measureCost(): Promise<Cost> {
    await this.finishPicture();
    return this.accumulation.sampler.measureCost();
  }

  /** Discards the samples. After a failure, tries again. */
  restart(): void {
    if (this.disposed) return;
    if (this.error) this.startAfresh();
    this.display.motion?.forget();
    this.accumulation.restart();
    this.display.noteRestart();
    this.finished = false;
    this.report();
  }

  /** Stops `draw` from adding samples. Changes still show, in raster. */
  pause(): void {
    this.paused = true;
    this.report();
  }

  resume(): void {
    this.paused = false;
    this.report();
  }

  /** Frees all that the tracer holds on the GPU. The renderer and the scene remain the caller's. */
  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    this.lifetime.abort();
    this.subject = null;
    this.accumulation.dispose();
    this.display.dispose();
    this.store.update(IDLE_STATUS);
  }

  private get isLost(): boolean {
    return this.renderer.getContext().isContextLost();
  }

  private get hasPicture(): boolean {
    return !this.error && this.display.hasPicture;
  }

  private startAfresh(traces = true): void {
    const { settings } = this.accumulation;
    this.accumulation.dispose();
    this.display.dispose();
    this.accumulation = new Accumulation(this.renderer, settings, this.warn);
    this.display = new Display(this.renderer, this.accumulation);
    this.error = traces ? null : new Error(`The WebGL context was lost ${MOST_LOSSES} times in a row, so tracing has stopped.`);
    this.finished = false;
    this.driven.follow();
    this.report();
  }

  private follow(scene: Scene, camera: Camera): void {
    this.subject = { scene, camera };
    if (scene.matrixWorldAutoUpdate) scene.updateMatrixWorld();
    if (camera.parent === null && camera.matrixWorldAutoUpdate) camera.updateMatrixWorld();
    // With no tracer to notice changes, raster draws every frame.
    if (this.error) this.display.invalidate();
    this.attempt(() => {
      const leave = (change: Change) => this.display.motion?.leave(this.showsProgress ? change : 'picture');
      if (!this.accumulation.update(scene, camera, leave)) return;
      this.display.noteRestart();
      this.finished = false;
    });
  }

  /** A failure must not escape into the host's frame loop: it becomes the fallback phase. */
  private attempt(work: () => void): void {
    if (this.error || this.isLost) return;
    try {
      work();
    } catch (cause) {
      if (this.isLost) return;
      this.error = cause instanceof Error ? cause : new Error(String(cause));
      this.display.invalidate();
    }
  }

  private assertUsable(): void {
    if (this.disposed) throw new Error('PathTracer: it has been disposed of.');
    if (this.error) throw this.error;
    if (this.isLost) throw new Error('PathTracer: the WebGL context is lost.');
  }

  /** A scene that is still being prepared is waited for, and given its first sample. */
  private async finishPicture(): Promise<void> {
    this.assertUsable();
    await finishPicture(this.driven, this.accumulation.isPreparingScene && !this.paused && this.accumulation.pixels > 0);
  }

  private report(): void {
    if (this.disposed) return;
    const { accumulation } = this;
    this.attempt(() => {
      if (accumulation.failure) throw accumulation.failure;
    });
    const { hasEnoughSamples, needsMeasuring, needsGuides, pacer, film, convergence } = accumulation;
    const isDissolving = this.isInFrameLoop && this.display.isDissolving;
    // Once finished it stays so while the denoiser is switched, since that makes no new picture.
    this.finished = hasEnoughSamples && (this.finished || (!needsMeasuring && !needsGuides && pacer.isIdle && !isDissolving));
    if (this.finished && this.display.motion?.finish()) this.display.invalidate();
    if (this.isSettled) this.display.cutDissolve();
    this.display.prepareForMotion();
    this.store.update({ phase: this.phase, samples: film.samples, noise: convergence.noise, progress: this.finished ? 1 : convergence.progress });
  }

  private get phase(): Phase {
    if (this.error) return 'fallback';
    if (this.finished) return 'complete';
    if (this.paused) return 'paused';
    if (!this.subject) return 'idle';
    return this.accumulation.canTrace && !this.isLost ? 'rendering' : 'preparing';
  }
}
