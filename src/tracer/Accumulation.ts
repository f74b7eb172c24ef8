import { type Camera, type Scene, Vector2, type WebGLRenderer } from 'three';
import { gpuIdle } from '../gpu/fence';
import { Film } from '../gpu/Film';
import { Pass } from '../gpu/Pass';
import { PlainPixels } from '../gpu/PlainPixels';
import { ROW_STEP } from '../gpu/targets';
import { CameraRays } from '../scene/CameraRays';
import type { Warn } from '../scene/warnings';
import copyHalf from '../shaders/passes/copyHalf.glsl';
import guidesPlain from '../shaders/passes/guidesPlain.glsl';
import type { Settings } from '../state/settings';
import { Convergence } from './Convergence';
import { tracesKnownPixel } from './knownPixel';
import { Pacer } from './Pacer';
import { type Job, Sampler } from './Sampler';
import { blockAt, GUIDE_COST, guideSamplesFor, keptGuideSamples, largestBatch, mostGuideSamples, nextGuideBatch, SURVEY_SAMPLES } from './schedule';
import { denoises } from './views';

/** A number of samples for every live pixel, drawn in bands of rows from the bottom up. */
interface Batch {
  guides: boolean;
  count: number;
  row: number;
}

/** What restarted the picture: the camera alone, the scene, or the size or settings. */
export type Change = 'camera' | 'scene' | 'picture';

/** Of carrying a resting pixel over to the next target. */
const COPY_COST = 0.05;

/** Fills the film for one context: notices what restarts it, and hands the GPU bounded slices of work. */
export class Accumulation {
  film = new Film(0, 0);
  readonly pacer = new Pacer();
  readonly convergence: Convergence;
  readonly sampler: Sampler;
  /** The film's view. */
  rays: CameraRays | null = null;
  catcherPlane = [0, 0, 0, 0];
  /** Set where a known pixel came out wrong. */
  failure: Error | null = null;
  /** Of the known pixel, which each new film traces first. */
  private proof: Promise<void> | null = null;
  private batch: Batch | null = null;
  /** Whether a sketch has been drawn of this view. */
  private isSketched = false;
  private lastSettings: Settings | null = null;
  private readonly plain: PlainPixels;
  private readonly copy: Pass;

  constructor(private readonly renderer: WebGLRenderer, public settings: Settings, warn: Warn) {
    this.sampler = new Sampler(renderer, warn);
    this.convergence = new Convergence(renderer, this.film, settings);
    this.plain = new PlainPixels(renderer, guidesPlain);
    this.copy = new Pass(renderer, copyHalf);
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
    return this.convergence.isDone;
  }

  get needsGuides(): boolean {
    return denoises(this.settings) && this.film.guideSamples < guideSamplesFor(this.film.samples);
  }

  get needsMeasuring(): boolean {
    return this.convergence.needsMeasuring;
  }

  /** Catches up with the scene, the camera and the renderer's size. Returns whether that restarted the picture, which `onLeave` hears of first. */
  update(scene: Scene, camera: Camera, onLeave: (change: Change) => void): boolean {
    const { x: width, y: height } = this.renderer.getDrawingBufferSize(new Vector2());
    const resized = width !== this.film.width || height !== this.film.height;
    if (resized) {
      const most = this.renderer.capabilities.maxTextureSize;
      if (Math.max(width, height) > most) throw new RangeError(`The picture is ${width} by ${height} pixels, and this device's limit is ${most} a side.`);
      this.film.dispose();
      this.film = new Film(width, height);
      this.proof = null;
    }
    const { settings, lastSettings } = this;
    this.lastSettings = settings;
    // The rate map is that of the beauty picture, which is traced beneath it.
    const { changed, costChanged } = this.sampler.update(scene, camera, settings.view === 'samples' ? { ...settings, view: 'beauty' } : settings);
    this.convergence.aimAt(settings);
    if (costChanged) this.pacer.forget();
    const { packed, hasNoisyCoverage } = this.sampler.scene;
    const rays = new CameraRays(camera, packed.origin, width, height);
    if (!changed && this.rays?.matches(rays, packed.focus)) return false;

    onLeave(resized || (changed && settings !== lastSettings) ? 'picture' : changed ? 'scene' : 'camera');
    this.rays = rays;
    this.catcherPlane = packed.catcher.plane;
    this.film.hasNoisyCoverage = hasNoisyCoverage;
    this.film.catchesShadows = packed.catcher.isPresent;
    this.film.contentDistance = this.sampler.contentDistance;
    this.restart();
    return true;
  }

  restart(): void {
    this.film.clear();
    this.convergence.restart(this.film);
    this.pacer.widen();
    this.batch = null;
    this.isSketched = false;
  }

  /** A sketch draws over the film's guides, so any that were half drawn are begun again. */
  makeWayForSketch(): void {
    this.isSketched = true;
    if (this.batch?.guides) this.batch = null;
  }

  /**
   * Gives the GPU about `milliseconds` of work, if it has room. No batch is begun that would outlast `deadline`.
   * `wanted` says which of samples and guides to work on, and with `whole` that a first picture is to be finished, however long it takes.
   */
  submit(milliseconds: number, wanted: { samples: boolean; guides: boolean; whole?: boolean }, deadline = Infinity): void {
    const { sampler } = this;
    if (wanted.guides && denoises(this.settings)) sampler.requestGuides();
    if (this.isPreparingScene && this.pixels > 0) sampler.warmUp(this.film.spare, this.jobFor(1));
    if (!this.canTrace || !this.pacer.hasRoom || this.pixels === 0) return;
    const start = performance.now();
    const budget = this.pacer.workFor(milliseconds);
    // Worth a longer frame: a whole first picture, so that a moving camera never shows raster.
    const isWhole = wanted.whole || (this.film.samples === 0 && this.canKeepUp(milliseconds));
    const lacksPicture = () => this.film.samples === 0 || (wanted.guides && this.needsGuides && this.film.guideSamples === 0);

    let work = 0;
    while (work < budget || (isWhole && lacksPicture())) {
      const room = wanted.samples ? this.chooseTiles() : 0;
      if (this.batch && !this.batch.guides && this.batch.count > room) this.batch = null;
      this.batch ??= (wanted.guides && this.nextGuides(wanted.whole || this.isSketched)) || this.nextSamples(room, budget - work, this.pacer.rate * (deadline - start) - work);
      if (!this.batch || (this.batch.guides && !sampler.canGuide)) break;
      const left = () => (isWhole && lacksPicture() ? Infinity : budget - work);
      const preparation = this.batch.guides ? null : sampler.prepare(this.jobFor(this.batch.count), left());
      work += preparation?.work ?? 0;
      if (preparation && (!preparation.ready || left() <= 0)) break;
      if (!this.batch.guides) this.prove();
      work += this.drawBand(this.batch, left());
    }
    if (work > 0) this.pacer.add(work, start, Promise.all([gpuIdle(this.renderer), this.proof]).then(() => {}));
  }

  /** Whether a first picture fits in a frame. */
  canKeepUp(milliseconds: number): boolean {
    return this.canTrace && this.firstPictureWork <= 2 * this.pacer.workFor(milliseconds);
  }

  /** Resolves when `submit` may have more to do. */
  async next(): Promise<void> {
    if (this.isPreparingScene) return new Promise((resolve) => setTimeout(resolve));
    await (this.pacer.isIdle ? Promise.all([this.sampler.compiled, this.convergence.measured]) : this.pacer.next());
  }

  dispose(): void {
    for (const owner of [this.film, this.sampler, this.convergence, this.plain, this.copy]) owner.dispose();
  }

  private get firstPictureWork(): number {
    return this.pixels * (denoises(this.settings) ? 1 + GUIDE_COST : 1);
  }

  private prove(): void {
    const { film } = this;
    if (this.proof || film.samples > 0) return;
    this.proof = tracesKnownPixel(this.renderer, this.sampler, film, this.jobFor(1)).then((isRight) => {
      if (!isRight) this.failure = new Error(`This device traced a known pixel wrongly: it has no float targets, no memory for ${film.width} by ${film.height} pixels, or a faulty driver.`);
    });
  }

  /** Makes live the tiles that are to be sampled next. Returns how many samples they may take. */
  private chooseTiles(): number {
    const { tiles } = this.film;
    const before = tiles.live.length;
    const wanting = this.convergence.takeChoice();
    if (wanting && tiles.enliven(wanting)) {
      if (!this.batch?.guides) this.batch = null;
      // The tiles that stop first are the cheap ones, such as background.
      this.pacer.narrow(Math.min(Math.max(wanting.length / before, 1 / 4), 1));
    }
    return this.convergence.room;
  }

  /** A frame of a move, or the one after a sketch, takes the second sample's guides with its first, since the past cannot smooth the outlines that move. */
  private nextGuides(isMoving: boolean): Batch | null {
    const { film, settings } = this;
    if (!this.needsGuides || !this.sampler.canGuide) return null;
    return { guides: true, count: nextGuideBatch(film.guideSamples, Math.max(film.samples, Math.min(isMoving ? 2 : 1, settings.samples))), row: 0 };
  }

  private nextSamples(room: number, budget: number, workToDeadline: number): Batch | null {
    const { tiles, width } = this.film;
    if (room === 0) return null;

    const { liveSamples, liveShare } = tiles;
    const pixels = this.pixels * liveShare;
    // More samples a draw keep more of the GPU's lanes busy; a batch of an eighth of those so far delays no visible step.
    const efficient = Math.max(budget / pixels, Math.min(liveSamples / 8, budget / (4 * ROW_STEP * width * liveShare)));
    const allowed = Math.min(blockAt(liveSamples).remaining, room, largestBatch(this.sampler.pathLength));
    return { guides: false, count: Math.max(Math.floor(Math.min(efficient, allowed, workToDeadline / pixels || Infinity)), 1), row: 0 };
  }

  private jobFor(sampleCount: number): Job {
    const { liveSamples } = this.film.tiles;
    return { rays: this.rays!, firstSample: liveSamples, sampleCount, uniforms: this.film.uniformsToAdd(blockAt(liveSamples).half) };
  }

  /** Returns the work done. */
  private drawBand(batch: Batch, budget: number): number {
    const { film, sampler } = this;
    const { tiles, width, height } = film;
    const job = this.jobFor(batch.count);
    const from = batch.row;
    // Later guides skip plain pixels.
    const earlierCount = keptGuideSamples(film.guideSamples);
    const guideCost = earlierCount > 0 ? GUIDE_COST / 2 : GUIDE_COST;
    let work = 0;
    if (from === 0 && !batch.guides && tiles.liveShare < 1) {
      this.copy.draw(film.spare, job.uniforms);
      work = COPY_COST * this.pixels;
    }
    do {
      const rows = Math.min(ROW_STEP, height - batch.row);
      work += rows * batch.count * (batch.guides ? guideCost * width : tiles.livePixelsIn(batch.row));
      batch.row += rows;
    } while (work < budget && batch.row < height);

    const region = tiles.liveRegion(from, batch.row - from);
    if (batch.guides) {
      const uniforms = film.uniformsToGuide(earlierCount, this.plain.texture, mostGuideSamples(earlierCount + batch.count));
      sampler.drawGuides(film.spareGuides, { ...job, uniforms }, [0, from, width, batch.row - from]);
    } else if (region) sampler.drawSamples(film.spare, job, region);
    if (batch.row < height) return work;

    this.batch = null;
    if (batch.guides) {
      film.commitGuides(earlierCount + batch.count);
      if (film.guideSamples === SURVEY_SAMPLES) this.plain.find(film);
    } else {
      film.commit(blockAt(job.firstSample).half, batch.count);
      this.convergence.noteSamples();
    }
    return work;
  }
}
