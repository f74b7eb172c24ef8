import { type Camera, type Scene, Vector2, type WebGLRenderer } from 'three';
import { gpuIdle } from '../gpu/fence';
import { Film } from '../gpu/Film';
import { GpuScene } from '../gpu/GpuScene';
import { NoiseMeter } from '../gpu/NoiseMeter';
import type { Pass } from '../gpu/Pass';
import { SceneProgram } from '../gpu/SceneProgram';
import { CameraRays } from '../scene/CameraRays';
import { Snapshot } from '../scene/Snapshot';
import { EMPTY_REFERENCE } from '../scene/trees/packNodes';
import { isWorkerBuilding } from '../scene/trees/workers';
import type { Warn } from '../scene/warnings';
import guidesShader from '../shaders/passes/guides.glsl';
import traceShader from '../shaders/passes/trace.glsl';
import type { Settings } from '../state/settings';
import { Pacer } from './Pacer';
import { blockAt, guideSamplesFor, largestBatch, lastCheckpoint, LEAST_SAMPLES_TO_STOP } from './schedule';
import { denoises, showsLight, viewUniforms } from './views';

/** A number of samples for every pixel, drawn in bands of rows from the bottom up. */
interface Batch {
  guides: boolean;
  count: number;
  row: number;
}

/** GPUs shade blocks of pixels, so a band of other heights would shade some twice. */
const ROW_STEP = 4;
/** A guide sample is a camera ray and little more. */
const GUIDE_COST = 0.5;

/** Fills the film for one context: notices what restarts it, and hands the GPU bounded slices of work. */
export class Accumulation {
  film = new Film(0, 0);
  readonly pacer = new Pacer();
  /** The last measurement, and the sample count that it was made at. */
  noise = { value: 1, samples: 0 };
  private measuring: Promise<void> | null = null;
  private batch: Batch | null = null;
  private rays: CameraRays | null = null;
  private warmed: Pass | null = null;
  private readonly scene: GpuScene;
  private readonly trace: SceneProgram;
  private readonly guides: SceneProgram;
  private readonly meter: NoiseMeter;
  private readonly view = new Snapshot();

  constructor(private readonly renderer: WebGLRenderer, public settings: Settings, warn: Warn) {
    this.scene = new GpuScene(renderer, warn);
    this.trace = new SceneProgram(renderer, traceShader);
    this.guides = new SceneProgram(renderer, guidesShader);
    this.meter = new NoiseMeter(renderer);
  }

  /** Whether geometry is still being built or uploaded. Each `update` does some more. */
  get isPreparingScene(): boolean {
    return !this.scene.packed.isReady;
  }

  get canTrace(): boolean {
    return this.trace.pass !== null && !this.isPreparingScene;
  }

  get pixels(): number {
    return this.film.width * this.film.height;
  }

  get hasEnoughSamples(): boolean {
    const { noise, settings: { samples, noiseTarget } } = this;
    const clean = noiseTarget > 0 && noise.samples >= LEAST_SAMPLES_TO_STOP && noise.value <= noiseTarget;
    return clean || this.film.samples >= samples;
  }

  get needsGuides(): boolean {
    return denoises(this.settings) && this.film.guideSamples < guideSamplesFor(this.film.samples);
  }

  get needsMeasuring(): boolean {
    const { samples } = this.film;
    return this.noise.samples < (samples >= this.settings.samples && samples > 1 ? samples : lastCheckpoint(samples));
  }

  /** Catches up with the scene, the camera and the renderer's size. Returns whether that restarted the picture. */
  update(scene: Scene, camera: Camera): boolean {
    const { x: width, y: height } = this.renderer.getDrawingBufferSize(new Vector2());
    if (width !== this.film.width || height !== this.film.height) {
      const most = this.renderer.capabilities.maxTextureSize;
      if (Math.max(width, height) > most) throw new RangeError(`The picture is ${width} by ${height} pixels, and this device's limit is ${most} a side.`);
      this.film.dispose();
      this.film = new Film(width, height);
    }
    const { packed } = this.scene;
    const rowsBefore = packed.heap.rows;
    packed.camera = camera;
    const sceneChanged = this.scene.update(scene, camera) && !packed.isOnlyUploading;
    if (packed.heap.rows > rowsBefore) this.pacer.forget();
    const rays = new CameraRays(camera, packed.origin, width, height);
    const changed = this.noticeSettings() || sceneChanged || !this.rays?.matches(rays, packed.focus);
    if (!showsLight(this.settings.view)) this.scene.require('INSPECTION');
    if ((changed || packed.isOnlyUploading) && packed.knowsFeatures && this.trace.request(this.scene.defines())) this.pacer.forget();
    if (!changed) return false;

    this.rays = rays;
    this.film.hasNoisyCoverage = this.scene.hasNoisyCoverage;
    this.film.catchesShadows = packed.catcher.isPresent;
    this.restart();
    return true;
  }

  /** Whether a setting that the samples depend on changed since last asked. */
  private noticeSettings(): boolean {
    const { bounces, seed, view } = this.settings;
    return this.view.number(bounces).number(seed).value(view).changed();
  }

  restart(): void {
    this.film.clear();
    this.noise = { value: 1, samples: 0 };
    this.batch = this.measuring = null;
  }

  /**
   * Gives the GPU about `milliseconds` of work, if it has room. No batch is begun that would outlast `deadline`.
   * `wanted` says which of samples and guides to work on.
   */
  submit(milliseconds: number, wanted: { samples: boolean; guides: boolean }, deadline = Infinity): void {
    if (wanted.guides && denoises(this.settings) && this.scene.packed.knowsFeatures) this.guides.request(this.scene.defines());
    if (!this.scene.packed.isPacked && isWorkerBuilding()) this.warmUp();
    if (!this.canTrace || !this.pacer.hasRoom || this.pixels === 0) return;
    const start = performance.now();
    let budget = this.pacer.workFor(milliseconds);
    // Worth a longer frame: a whole first picture, so that a moving camera never shows raster.
    if (this.film.samples === 0 && this.canKeepUp(milliseconds)) budget = Math.max(budget, this.firstPictureWork);

    let work = 0;
    while (work < budget) {
      if (wanted.samples && this.needsMeasuring) this.measure();
      if (this.batch && !this.batch.guides && (!wanted.samples || this.film.samples + this.batch.count > this.settings.samples)) this.batch = null;
      this.batch ??= this.nextBatch(wanted, budget - work, this.pacer.rate * (deadline - start) - work);
      if (!this.batch || !(this.batch.guides ? this.guides : this.trace).pass) break;
      work += this.drawBand(this.batch, budget - work);
    }
    if (work > 0) this.pacer.add(work, start, gpuIdle(this.renderer));
  }

  /** Whether a first picture fits in a frame. */
  canKeepUp(milliseconds: number): boolean {
    return this.canTrace && this.firstPictureWork <= 2 * this.pacer.workFor(milliseconds);
  }

  /** Resolves when `submit` may have more to do. */
  async next(): Promise<void> {
    if (this.isPreparingScene) return new Promise((resolve) => setTimeout(resolve));
    await (this.pacer.isIdle ? Promise.all([this.trace.compiled, this.guides.compiled, this.measuring]) : this.pacer.next());
  }

  dispose(): void {
    this.measuring = null;
    for (const owner of [this.film, this.scene, this.scene.packed, this.trace, this.guides, this.meter]) owner.dispose();
  }

  private get firstPictureWork(): number {
    return this.pixels * (denoises(this.settings) ? 1 + GUIDE_COST : 1);
  }

  private nextBatch(wanted: { samples: boolean; guides: boolean }, budget: number, workToDeadline: number): Batch | null {
    const { samples, width } = this.film;
    if (wanted.guides && this.needsGuides && this.guides.pass) return { guides: true, count: guideSamplesFor(samples), row: 0 };
    // A measurement that may end the picture is waited for, so that it always ends at the same count.
    const awaitsVerdict = this.needsMeasuring && this.settings.noiseTarget > 0 && samples >= LEAST_SAMPLES_TO_STOP;
    if (!wanted.samples || this.hasEnoughSamples || awaitsVerdict) return null;

    // More samples a draw keep more of the GPU's lanes busy; a batch of an eighth of those so far delays no visible step.
    const efficient = Math.max(budget / this.pixels, Math.min(samples / 8, budget / (4 * ROW_STEP * width)));
    const allowed = Math.min(blockAt(samples).remaining, this.settings.samples - samples, largestBatch(this.settings.bounces));
    return { guides: false, count: Math.max(Math.floor(Math.min(efficient, allowed, workToDeadline / this.pixels || Infinity)), 1), row: 0 };
  }

  private uniformsFor(sampleCount: number): Record<string, unknown> {
    const { film, rays } = this;
    const { half } = blockAt(film.samples);
    return {
      ...this.scene.uniforms,
      ...viewUniforms(this.settings),
      originFromPixel: rays!.originFromPixel,
      directionFromPixel: rays!.directionFromPixel,
      viewDepth: rays!.viewDepth,
      previous: film.halves[half].texture,
      previousCount: film.counts[half],
      firstSample: film.samples,
      sampleCount,
    };
  }

  /** Some drivers compile only at the first draw. One pixel of an empty scene makes them do that while the trees are built. */
  private warmUp(): void {
    const { pass } = this.trace;
    if (!pass || pass === this.warmed || this.pixels === 0 || this.scene.packed.heap.dirtyRows.size > 0) return;
    this.warmed = pass;
    pass.draw(this.film.spare, { ...this.uniformsFor(1), rootNode: EMPTY_REFERENCE, planes: [0, 0] }, [0, 0, 1, 1]);
    this.renderer.getContext().flush();
  }

  /** Returns the work done. */
  private drawBand(batch: Batch, budget: number): number {
    const { film } = this;
    const rowWork = film.width * batch.count * (batch.guides ? GUIDE_COST : 1);
    const rows = Math.min(Math.ceil(budget / rowWork / ROW_STEP) * ROW_STEP, film.height - batch.row);
    const { half } = blockAt(film.samples);
    (batch.guides ? this.guides : this.trace).pass!.draw(batch.guides ? film.guides : film.spare, this.uniformsFor(batch.count), [0, batch.row, film.width, rows]);

    batch.row += rows;
    if (batch.row === film.height) {
      if (batch.guides) film.guideSamples = batch.count;
      else film.commit(half, batch.count);
      this.batch = null;
    }
    return rows * rowWork;
  }

  private measure(): void {
    if (this.measuring) return;
    const { samples } = this.film;
    // A picture whose noise cannot be read goes on to its full count.
    const measuring = (this.measuring = this.meter.measure(this.film).catch(() => 1).then((value) => {
      if (this.measuring !== measuring) return;
      this.noise = { value, samples };
      this.measuring = null;
    }));
  }
}
