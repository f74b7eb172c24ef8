import type { RootState } from '@react-three/fiber';
import { type Camera, type PerspectiveCamera, Vector3 } from 'three';
import { applyPose, type CameraMover, type CameraOptions, type CameraPose, pointAhead, readPose } from '../react/control/pose';
import { keyOf, toVector } from '../react/values';
import { type Content, contentOf, frame } from './framing';
import type { ControlsOptions } from './orbit';
import { PageControls } from './PageControls';

const DEFAULT_FOV = 35;
/** The clipping planes, as multiples of the distance to the target, so that a scene of any size fits between them. */
const [NEAR, FAR] = [1e-2, 1e5];
const POSES_REMEMBERED = 30;

/** Places a viewer's camera: by its prop, by framing the content, by the handle and by the user's orbiting. */
export class CameraRig implements CameraMover {
  private readonly target = new Vector3();
  /** The camera that the viewer made. One that a child makes the default is orbited, but never placed unasked. */
  private readonly ownCamera: PerspectiveCamera;
  private adopted?: { camera: Camera; home: CameraPose };
  private options: CameraOptions = {};
  private controls?: PageControls;
  /** The view that the default limits are measured from. */
  private home?: CameraPose;
  /** Whether the content has loaded and been framed. */
  private framed = false;
  private framedAspect = 0;
  private atHome = true;
  /** What `set` asked for while the content was still to be framed. */
  private early: CameraOptions = {};
  private placing = false;
  private dragging = false;
  private coasting = false;
  /** The last poses reported during this movement. An app that feeds them back as the prop is a frame or two behind. */
  private reported: string[] = [];

  constructor(private readonly get: () => RootState) {
    this.ownCamera = get().camera as PerspectiveCamera;
  }

  /** Whether the user is moving the camera. */
  get inUse(): boolean {
    return this.dragging || (this.coasting && !this.controls?.autoRotate);
  }

  /** Whether the camera is still gliding to where the user sent it. */
  get isGliding(): boolean {
    return this.inUse && !this.dragging;
  }

  /** Takes a changed `camera` prop. */
  setHome(options: CameraOptions): void {
    const echo = this.reported.includes(keyOf(options));
    this.options = options;
    if (!echo) this.reset();
  }

  set(options: CameraOptions): void {
    // A target or a fov alone still leaves the position to framing.
    if (!this.framed && !options.position) this.early = { ...this.early, ...options };
    else this.atHome = false;
    this.place(options);
  }

  reset(): void {
    this.atHome = true;
    this.framed = false;
    this.early = {};
    const { camera, scene } = this.get();
    if (camera === this.ownCamera) this.goHome(contentOf(scene));
    else this.place({ ...this.adopt(camera), ...this.options }, true);
  }

  /** Runs each frame, before the scene is drawn. */
  update(seconds: number, loading: boolean): void {
    const { controls } = this;
    if (controls && (this.coasting || controls.autoRotate)) this.coasting = controls.glide(seconds);
    if (!this.dragging && !this.coasting) this.reported = [];

    const { camera, scene } = this.get();
    if (camera !== this.ownCamera) return void this.adopt(camera);
    if (!this.atHome || this.options.position) return;
    if (this.framed && this.framedAspect === this.ownCamera.aspect) return;
    const content = contentOf(scene);
    if (content.length === 0) return;
    this.framed ||= !loading;
    this.goHome(content);
  }

  /** Starts orbiting by pointer on `canvas` and by keys on `focusable`. Returns the function that stops it. */
  connect(canvas: HTMLElement, focusable: HTMLElement, options: ControlsOptions, onChange: (pose: CameraPose) => void): () => void {
    const { camera, set } = this.get();
    if (camera !== this.ownCamera) this.adopt(camera);
    const controls = (this.controls = new PageControls(camera, canvas, focusable, options));
    controls.target = this.target;
    // Its constructor has turned the camera to the origin.
    this.place({});
    set({ controls });

    controls.addEventListener('start', () => (this.dragging = true));
    controls.addEventListener('end', () => (this.dragging = false));
    controls.addEventListener('change', () => {
      if (this.placing) return;
      this.coasting = true;
      // Turning by itself must not stop content that is still loading from being framed.
      if (this.framed || !controls.autoRotate) this.atHome = false;
      this.fitClipping();
      const pose = readPose(camera, this.target);
      this.reported = [keyOf(pose), ...this.reported].slice(0, POSES_REMEMBERED);
      onChange(pose);
    });

    return () => {
      controls.dispose();
      this.controls = undefined;
      this.dragging = this.coasting = false;
      if (this.get().controls === controls) set({ controls: null });
    };
  }

  private adopt(camera: Camera): CameraPose {
    if (this.adopted?.camera !== camera) this.adopted = { camera, home: (this.home = readPose(camera, this.target.copy(pointAhead(camera)))) };
    return this.adopted.home;
  }

  private goHome(content: Content): void {
    const { position, target, fov = DEFAULT_FOV } = { ...this.options, ...this.early };
    this.framedAspect = this.ownCamera.aspect;
    const view = position ? { position, target: target ?? new Vector3() } : frame(content, fov, this.framedAspect || 1, target && toVector(target));
    this.place({ ...view, fov }, true);
  }

  private place(options: CameraOptions, isHome = false): void {
    const { controls } = this;
    const { camera } = this.get();
    const pose = { ...readPose(camera, this.target), ...Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) };
    this.placing = true;
    controls?.settle();
    applyPose(camera, this.target, pose);
    if (isHome || !this.home) this.home = readPose(camera, this.target);
    controls?.fitLimits(this.home);
    // Now the limits that the app gave apply.
    controls?.settle();
    this.placing = false;
    this.fitClipping();
  }

  private fitClipping(): void {
    const camera = this.ownCamera;
    const distance = camera.position.distanceTo(this.target) || 1;
    camera.near = distance * NEAR;
    camera.far = distance * FAR;
    camera.updateProjectionMatrix();
  }
}
