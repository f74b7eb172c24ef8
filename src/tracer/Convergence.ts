import type { WebGLRenderer } from 'three';
import type { Film } from '../gpu/Film';
import { NoiseMeter } from '../gpu/NoiseMeter';
import { RateMap, type Targets } from './RateMap';
import { comparedWith, FIRST_MEASUREMENT, LEAST_SAMPLES_TO_STOP, nextCheckpoint } from './schedule';

/** The tiles to sample next, and the count at which to choose again. */
interface Plan {
  tiles: number[];
  until: number;
  /** The mean samples that the finished picture is expected to have. */
  forecast: number;
  isTaken: boolean;
}

/** Measures a film as it fills, and says which tiles go on and when all are done. */
export class Convergence {
  /** The error of the noisiest region, or 1 before the first measurement. */
  noise = 1;
  private rates: RateMap | null = null;
  private latestPlan: Plan | null = null;
  private forecast = Infinity;
  private progressSoFar = 0;
  private measuredAt = 0;
  private readonly measuring = new Set<Promise<void>>();
  private readonly meter: NoiseMeter;

  constructor(renderer: WebGLRenderer, private film: Film, private targets: Targets) {
    this.meter = new NoiseMeter(renderer);
  }

  get isDone(): boolean {
    return this.film.samples > 0 && this.plan?.tiles.length === 0;
  }

  /** How many more samples the chosen tiles may take. */
  get room(): number {
    const { plan } = this;
    return plan?.tiles.length ? plan.until - this.film.tiles.liveSamples : 0;
  }

  get needsMeasuring(): boolean {
    return this.measuring.size > 0 || this.endsUnmeasured;
  }

  get measured(): Promise<unknown> {
    return Promise.all(this.measuring);
  }

  /** The share of the expected samples that has been taken. It waits for a forecast that grows, and does not go back. */
  get progress(): number {
    const forecast = this.plan?.forecast ?? this.forecast;
    return (this.progressSoFar = Math.min(Math.max(this.film.tiles.meanSamples / forecast || 0, this.progressSoFar), 0.999));
  }

  aimAt(targets: Targets): void {
    if (targets.samples === this.targets.samples && targets.noiseTarget === this.targets.noiseTarget) return;
    this.targets = targets;
    this.latestPlan = null;
    this.forecast = Infinity;
    this.progressSoFar = 0;
  }

  restart(film: Film): void {
    this.film = film;
    this.rates = this.latestPlan = null;
    this.noise = 1;
    this.progressSoFar = this.measuredAt = 0;
    this.measuring.clear();
  }

  /** The tiles to make live, once for each time that they are chosen. */
  takeChoice(): number[] | null {
    if (this.endsUnmeasured) this.measure();
    const { plan } = this;
    if (!plan || plan.isTaken || plan.tiles.length === 0) return null;
    plan.isTaken = true;
    return plan.tiles;
  }

  /** Call it after each batch. */
  noteSamples(): void {
    const { film } = this;
    const { liveSamples } = film.tiles;
    if (liveSamples >= this.latestPlan!.until) this.latestPlan = null;
    if (liveSamples === nextCheckpoint(liveSamples - 1)) {
      this.measure();
      if (comparedWith(liveSamples + 1) === liveSamples) this.meter.remember(film);
    } else if (!this.latestPlan) this.updateNoise();
  }

  dispose(): void {
    this.measuring.clear();
    this.meter.dispose();
  }

  /** A picture that ends before the first checkpoint is measured where it ends. */
  private get endsUnmeasured(): boolean {
    const { samples } = this.film;
    return samples > 1 && samples < FIRST_MEASUREMENT && samples >= this.targets.samples && samples > this.measuredAt;
  }

  /** Null while a measurement that may stop tiles is awaited, so that they always stop at the same count. */
  private get plan(): Plan | null {
    const awaitsVerdict = this.measuring.size > 0 && this.targets.noiseTarget > 0 && this.film.samples >= LEAST_SAMPLES_TO_STOP;
    return awaitsVerdict ? null : (this.latestPlan ??= this.makePlan());
  }

  private makePlan(): Plan {
    const { rates, targets, film: { tiles } } = this;
    const forecast = (this.forecast = rates?.forecast(targets) ?? targets.samples);
    const untilAfter = (samples: number) => Math.min(nextCheckpoint(samples), targets.samples);
    if (!rates) return { tiles: tiles.liveSamples < targets.samples ? tiles.live : [], until: untilAfter(tiles.liveSamples), forecast, isTaken: false };

    const goals = rates.goals(targets);
    const wanting = [...goals.keys()].filter((tile) => tiles.samplesIn(tile) < goals[tile]);
    // A wave runs to its end. The next starts from the tiles furthest behind, and gathers others on its way.
    const counts = new Set(wanting.map((tile) => tiles.samplesIn(tile)));
    const from = counts.has(tiles.liveSamples) ? tiles.liveSamples : Math.min(...counts);
    return { tiles: wanting.filter((tile) => tiles.samplesIn(tile) === from), until: untilAfter(from), forecast, isTaken: false };
  }

  private measure(): void {
    const { live, liveSamples, columns, rows } = this.film.tiles;
    this.measuredAt = liveSamples;
    // Tiles whose noise cannot be read go on to the full count.
    const unread = () => new Float32Array(4 * columns * rows).fill(1);
    const measuring = this.meter.measure(this.film, comparedWith(liveSamples)).catch(unread).then((measured) => {
      if (!this.measuring.delete(measuring)) return;
      (this.rates ??= new RateMap(columns, rows)).record(liveSamples, live, measured);
      this.latestPlan = null;
      this.updateNoise();
    });
    this.measuring.add(measuring);
  }

  private updateNoise(): void {
    this.noise = this.rates?.noise((tile) => this.film.tiles.samplesIn(tile)) ?? 1;
  }
}
