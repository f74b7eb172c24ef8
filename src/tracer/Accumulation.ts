import { type Camera, type Scene, Vector2, type WebGLRenderer } from 'three';
import { gpuIdle } from '../gpu/fence';
import { Film } from '../gpu/Film';
import { NoiseMeter } from '../gpu/NoiseMeter';
import type { Region } from '../gpu/Pass';
import { CameraRays } from '../scene/CameraRays';
import type { Warn } from '../scene/warnings';
import type { Settings } from '../state/settings';
import { Pacer } from './Pacer';
import { type Job, Sampler } from './Sampler';
import { blockAt, guideSamplesFor, largestBatch, lastCheckpoint, LEAST_SAMPLES_TO_STOP } from './schedule';
import { denoises } from './views';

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
  private readonly sampler: Sampler;
  private readonly meter: NoiseMeter;

  constructor(private readonly renderer: WebGLRenderer, public settings: Settings, warn: Warn) {
    this.sampler = new Sampler(renderer, warn);
    this.meter = new NoiseMeter(renderer);
  }

  get isPreparingScene(): boolean {
    return this.sampler.isPreparingScene;
  }

  get canTrace(): boolean {
    return this.sampler.canTrace;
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
    const { changed, costChanged } = this.sampler.update(scene, camera, this.settings);
    if (costChanged) this.pacer.forget();
    const { packed, hasNoisyCoverage } = this.sampler.scene;
    const rays = new CameraRays(camera, packed.origin, width, height);
    if (!changed && this.rays?.matches(rays, packed.focus)) return false;

    this.rays = rays;
    this.film.hasNoisyCoverage = hasNoisyCoverage;
    this.film.catchesShadows = packed.catcher.isPresent;
    this.restart();
    return true;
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
    const { sampler } = this;
    if (wanted.guides && denoises(this.settings)) sampler.requestGuides();
    if (this.isPreparingScene && this.pixels > 0) sampler.warmUp(this.film.spare, this.jobFor(1));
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
      if (!this.batch || (this.batch.guides && !sampler.canGuide)) break;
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
    await (this.pacer.isIdle ? Promise.all([this.sampler.compiled, this.measuring]) : this.pacer.next());
  }

  dispose(): void {
    this.measuring = null;
    for (const owner of [this.film, this.sampler, this.meter]) owner.dispose();
  }

  private get firstPictureWork(): number {
    return this.pixels * (denoises(this.settings) ? 1 + GUIDE_COST : 1);
  }

  private nextBatch(wanted: { samples: boolean; guides: boolean }, budget: number, workToDeadline: number): Batch | null {
    const { samples, width } = this.film;
    if (wanted.guides && this.needsGuides && this.sampler.canGuide) return { guides: true, count: guideSamplesFor(samples), row: 0 };
    // A measurement that may end the picture is waited for, so that it always ends at the same count.
    const awaitsVerdict = this.needsMeasuring && this.settings.noiseTarget > 0 && samples >= LEAST_SAMPLES_TO_STOP;
    if (!wanted.samples || this.hasEnoughSamples || awaitsVerdict) return null;

    // More samples a draw keep more of the GPU's lanes busy; a batch of an eighth of those so far delays no visible step.
    const efficient = Math.max(budget / this.pixels, Math.min(samples / 8, budget / (4 * ROW_STEP * width)));
    const allowed = Math.min(blockAt(samples).remaining, this.settings.samples - samples, largestBatch(this.settings.bounces));
    return { guides: false, count: Math.max(Math.floor(Math.min(efficient, allowed, workToDeadline / this.pixels || Infinity)), 1), row: 0 };
  }

  private jobFor(sampleCount: number): Job {
    const { film } = this;
    const { half } = blockAt(film.samples);
    return { rays: this.rays!, firstSample: film.samples, sampleCount, uniforms: { previous: film.halves[half].texture, previousCount: film.counts[half] } };
  }

  /** Returns the work done. */
  private drawBand(batch: Batch, budget: number): number {
    const { film } = this;
    const rowWork = film.width * batch.count * (batch.guides ? GUIDE_COST : 1);
    const rows = Math.min(Math.ceil(budget / rowWork / ROW_STEP) * ROW_STEP, film.height - batch.row);
    const { half } = blockAt(film.samples);
    const band: Region = [0, batch.row, film.width, rows];
    if (batch.guides) this.sampler.drawGuides(film.guides, this.jobFor(batch.count), band);
    else this.sampler.drawSamples(film.spare, this.jobFor(batch.count), band);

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
