import type { Camera, Scene, Texture, WebGLRenderer } from 'three';
import { type Look, Presenter } from '../gpu/Presenter';
import { RasterPreview } from '../gpu/RasterPreview';
import { Snapshot } from '../scene/Snapshot';
import { Lazy } from '../state/Lazy';
import type { Accumulation } from './Accumulation';
import type { Motion } from './motion/Motion';
import { denoises, showsLight } from './views';

/** Less growth in the samples makes no visible difference, and showing it would only take time from tracing. */
const VISIBLE_GROWTH = { raw: 1.2, denoised: 2 };
/** The first samples wait for their guides, rather than show grain for a moment. */
const SAMPLES_TO_SHOW_RAW = 4;

const motionModule = /* @__PURE__ */ new Lazy(() => import('./motion/Motion'));

/** Knows what the canvas shows, and whether it is time to draw it again. */
export class Display {
  /** Null until tracing of a denoised picture has begun, and its code has loaded. */
  motion: Motion | null = null;
  motionLoaded: Promise<void> | null = null;
  private readonly presenter: Presenter;
  private readonly raster: RasterPreview;
  private readonly look = new Snapshot();
  private isStale = true;
  private rasterWasInMotion = false;
  private disposed = false;
  /** What was last shown: whether it was traced, its mean number of samples, and that of guide samples. */
  private shown = { traced: false, samples: 0, guideSamples: 0 };
  private frame = -1;

  constructor(private readonly renderer: WebGLRenderer, private readonly accumulation: Accumulation) {
    this.presenter = new Presenter(renderer);
    this.raster = new RasterPreview(renderer);
  }

  /** Whether anything else has used the renderer since `noteOwnFrames`. */
  get wasDrawnOver(): boolean {
    return this.renderer.info.render.frame !== this.frame;
  }

  /** Whether there is something traced that is fit to show. */
  get hasPicture(): boolean {
    const { film, needsGuides } = this.accumulation;
    const awaitsGuides = needsGuides && film.guideSamples === 0 && this.shown.samples === 0 && film.samples < SAMPLES_TO_SHOW_RAW;
    return this.standIn !== null || (film.samples > 0 && !awaitsGuides);
  }

  /** Whether a step from raster to traced is being softened, or is about to be. */
  get isDissolving(): boolean {
    return (this.motion?.dissolve.isRunning ?? false) || (this.rasterWasInMotion && !this.shown.traced);
  }

  /** For a picture that will stand with no frame to follow. */
  cutDissolve(): void {
    if (this.motion?.dissolve.isRunning) this.isStale = true;
    this.motion?.dissolve.end();
    this.rasterWasInMotion = false;
  }

  noteOwnFrames(): void {
    this.frame = this.renderer.info.render.frame;
  }

  invalidate(): void {
    this.isStale = true;
  }

  /** To be called when the film has been cleared. */
  noteRestart(): void {
    this.isStale = true;
    this.shown.samples = this.shown.guideSamples = 0;
  }

  /** Fetches the code for motion once it may be needed. If that fails, a changed view starts from nothing. */
  prepareForMotion(): void {
    const { renderer, accumulation, presenter } = this;
    if (accumulation.pacer.rate === 0 || !denoises(accumulation.settings)) return;
    this.motionLoaded ??= motionModule.load().then(({ Motion }) => {
      if (!this.disposed) return (this.motion = new Motion(renderer, accumulation, (film) => presenter.denoise(film))).compile();
    }).catch(() => {});
  }

  /**
   * Whether `show` would now give a picture worth showing. `traced` is false where only raster can be shown.
   * With `soon`, a traced picture is on its way, and the last one is better than a flash of raster.
   */
  isBehind(scene: Scene, traced: boolean, settled: boolean, soon: boolean): boolean {
    const { renderer, look, shown, standIn, accumulation: { film, settings } } = this;
    this.presenter.backdrop.note(look, scene);
    look.number(renderer.toneMapping).number(renderer.toneMappingExposure);
    if (look.value(renderer.outputColorSpace).value(settings.denoise).value(settings.view).changed()) this.isStale = true;

    if (this.motion?.dissolve.isRunning) return true;
    if (!traced) return this.isStale && !(soon && shown.traced);
    if (standIn) return standIn.isCurrent && (this.isStale || !shown.traced);
    const guided = denoises(settings);
    if (this.isStale || shown.samples === 0 || (guided && shown.guideSamples === 0 && film.guideSamples > 0)) return true;
    const samples = film.tiles.meanSamples;
    const differs = samples !== shown.samples || (guided && film.guideSamples !== shown.guideSamples);
    return settled ? differs : samples >= shown.samples * VISIBLE_GROWTH[guided ? 'denoised' : 'raw'];
  }

  showTraced(scene: Scene, camera: Camera): void {
    const { standIn, motion, accumulation: { film } } = this;
    if (this.rasterWasInMotion && !this.shown.traced) motion?.dissolve.begin(() => this.raster.show(scene, camera));
    this.raster.glassTargets.dispose();
    this.isStale = standIn?.isCurrent === false;
    this.shown = { traced: true, samples: standIn ? 0 : film.tiles.meanSamples, guideSamples: film.guideSamples };
    this.presenter.show(film, this.lookOf(scene, camera, this.cleaned));
    motion?.dissolve.overlay();
  }

  showRaster(scene: Scene, camera: Camera): void {
    const { motion, accumulation: { film } } = this;
    this.rasterWasInMotion = motion?.isTooSlow ?? false;
    const past = this.rasterWasInMotion && this.shown.traced && motion?.pastPicture;
    if (past) motion.dissolve.begin(() => this.presenter.show(film, this.lookOf(scene, camera, past)));
    this.isStale = false;
    this.shown = { traced: false, samples: 0, guideSamples: 0 };
    this.raster.show(scene, camera);
    motion?.dissolve.overlay();
  }

  /** Null before the view has any samples. */
  read(scene: Scene, camera: Camera): Promise<Float32Array> | null {
    const { film } = this.accumulation;
    return film.samples > 0 || this.standIn?.isCurrent ? this.presenter.read(film, this.lookOf(scene, camera, this.cleaned)) : null;
  }

  dispose(): void {
    this.disposed = true;
    for (const owner of [this.presenter, this.raster, this.motion]) owner?.dispose();
  }

  private get standIn() {
    return (denoises(this.accumulation.settings) && this.motion?.standIn) || null;
  }

  /** What to show in place of the raw film. */
  private get cleaned(): Texture | null {
    const { film, settings } = this.accumulation;
    if (!denoises(settings) || film.guideSamples === 0) return this.standIn?.picture ?? null;
    return this.motion?.steady() ?? this.presenter.denoise(film);
  }

  private lookOf(scene: Scene, camera: Camera, cleaned: Texture | null): Look {
    const { view } = this.accumulation.settings;
    return { scene, camera, view, cleaned, toneMaps: showsLight(view) };
  }
}
