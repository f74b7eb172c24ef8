import type { Settings } from '../state/settings';
import { halfOf, LEAST_SAMPLES_TO_STOP, nextCheckpoint } from './schedule';

export type Targets = Pick<Settings, 'samples' | 'noiseTarget'>;

/** A tile goes on while the bound on a neighbour's variance is this many times the target: it may yet find the same rare light. */
const NEIGHBOUR_SLACK = 2;

/**
 * How many samples each tile is to have, from what has been measured. A measurement depends only on its tile and count, and can
 * only raise goals. So the goals come out the same in whatever order tiles are sampled, and however the targets were tightened.
 */
export class RateMap {
  /** By sample count, the upper bound on each tile's mean square error. 0 where it has not been measured. */
  private readonly bounds = new Map<number, Float32Array>();
  /** From each tile's last measurement: its count, mean square error and the bound on that. */
  private readonly latest: Float32Array[];

  constructor(private readonly columns: number, private readonly rows: number) {
    this.latest = [0, 1, 2].map(() => new Float32Array(columns * rows));
  }

  /** `measured` has four numbers a tile, as `NoiseMeter` gives them. */
  record(samples: number, tiles: number[], measured: ArrayLike<number>): void {
    const [counts, errors, latestBounds] = this.latest;
    const bounds = this.bounds.get(samples) ?? new Float32Array(counts.length);
    this.bounds.set(samples, bounds);
    for (const tile of tiles) {
      bounds[tile] = measured[4 * tile + 1];
      if (samples > counts[tile]) [counts[tile], errors[tile], latestBounds[tile]] = [samples, measured[4 * tile], bounds[tile]];
    }
  }

  /** The samples that each tile is known to need. */
  goals({ samples, noiseTarget }: Targets): Float64Array {
    const goals = new Float64Array(this.columns * this.rows).fill(noiseTarget > 0 ? Math.min(LEAST_SAMPLES_TO_STOP, samples) : samples);
    for (const [count, bounds] of noiseTarget > 0 ? this.bounds : []) {
      const goal = Math.min(nextCheckpoint(count), samples);
      if (count >= LEAST_SAMPLES_TO_STOP) this.spread(goals, samples, (tile) => bounds[tile] / noiseTarget ** 2, (excess) => (excess > 1 ? goal : 0));
    }
    return goals;
  }

  /** The mean samples that the tiles will end with, if variance falls as one over their number. */
  forecast(targets: Targets): number {
    const { samples, noiseTarget } = targets;
    const [counts, , bounds] = this.latest;
    if (noiseTarget === 0 || this.bounds.size === 0) return samples;
    const goals = this.goals(targets);
    this.spread(goals, samples, (tile) => (counts[tile] * bounds[tile]) / noiseTarget ** 2, (needed) => Math.min(needed, samples));
    return goals.reduce((sum, goal) => sum + goal, 0) / goals.length;
  }

  /** The root mean square error of the noisiest square of four tiles. One tile alone has too few pixels to tell. */
  noise(samplesIn: (tile: number) => number): number {
    const { columns, rows, latest: [counts, errors] } = this;
    if (this.bounds.size === 0) return 1;
    const squares = new Float32Array(counts.length);
    errors.forEach((error, tile) => {
      const [x, y] = [(tile % columns) & ~1, Math.floor(tile / columns) & ~1];
      squares[y * columns + x] += (error * counts[tile]) / samplesIn(tile) / (Math.min(columns - x, 2) * Math.min(rows - y, 2));
    });
    return Math.sqrt(squares.reduce((worst, error) => Math.max(worst, error), 0));
  }

  /** Raises each tile's goal by its own need, and its neighbours' by a share of that, up to half of all `samples`. */
  private spread(goals: Float64Array, samples: number, needOf: (tile: number) => number, goalFor: (need: number) => number): void {
    const { columns, rows } = this;
    const mostBeside = halfOf(samples);
    for (let tile = 0; tile < goals.length; tile++) {
      const need = needOf(tile);
      goals[tile] = Math.max(goals[tile], goalFor(need));
      const goal = Math.min(goalFor(need / NEIGHBOUR_SLACK), mostBeside);
      if (goal === 0) continue;
      const [column, row] = [tile % columns, Math.floor(tile / columns)];
      for (let y = Math.max(row - 1, 0); y < Math.min(row + 2, rows); y++) {
        for (let x = Math.max(column - 1, 0); x < Math.min(column + 2, columns); x++) goals[y * columns + x] = Math.max(goals[y * columns + x], goal);
      }
    }
  }
}
