export type Method = 'adrrs' | 'ears';

/** As in integrator/learned.glsl. */
export const LEARNED_SIDE = 128;
const COARSE_SIDE = 16;
const CELLS = LEARNED_SIDE ** 2;
const TILES = COARSE_SIDE ** 2;
export const TABLE_ROWS = LEARNED_SIDE + TILES / LEARNED_SIDE;

/** A cell with fewer records is left to roulette by throughput. */
const LEAST_RECORDS = 8;
/** Each cell starts with this many records of the whole scene's mean, since a few of its own may all have missed a rare light. */
const PRIOR_RECORDS = 4;
/** Noise in a pixel darker than this counts for no more. */
const DARKEST = 0.01;
/** Less noise than this in one sample is not worth a fork. */
const UNSEEN_VARIANCE = 1e-6;
/** A worth of 0 would mean that it is unknown. */
const WORTHLESS = 1e-12;
/** ADRRS leaves alone a path that is expected to bring between these shares of its pixel. */
const WINDOW = { low: 1 / 3, high: 5 / 3 };
/**
 * By measurement, more than the formula gives. Training paths are independent, so they overstate the noise of the picture's stratified
 * ones, and the shader rounds a number of branches down.
 */
const EARS_SCALE = { split: 2.5, survival: 3 };

const fromLogSteps = (steps: number) => (steps > 0 ? 2 ** (steps / 64 - 32) : 0);

/** How much a change of light shows in a pixel of this brightness: the slope of a usual tone curve. */
const visibility = (light: number) => (light + DARKEST) ** -0.5 * (1 + light) ** -1.5;

/** Weighted sums of light, its square and its cost in turns of the trace loop, for each cell and, past the last, for them all. */
class Moments {
  private readonly sums = new Float64Array(5 * (CELLS + 1));

  add(cell: number, weight: number, light: number, cost: number): void {
    const { sums } = this;
    for (const at of [5 * cell, 5 * CELLS]) {
      sums[at]++;
      sums[at + 1] += weight;
      sums[at + 2] += weight * light;
      sums[at + 3] += weight * light ** 2;
      sums[at + 4] += weight * cost;
    }
  }

  of(cell: number): { mean: number; square: number; cost: number } | null {
    const { sums } = this;
    const records = sums[5 * cell];
    if (records < LEAST_RECORDS) return null;
    const meanIn = (place: number, i: number) => sums[5 * place + i] / sums[5 * place + 1];
    const [mean, square, cost] = [2, 3, 4].map((i) => (records * meanIn(cell, i) + PRIOR_RECORDS * meanIn(CELLS, i)) / (records + PRIOR_RECORDS));
    return { mean, square, cost };
  }
}

/** Gathers the records of training paths, and works out from them where paths should fork or end. */
export class Statistics {
  /** All that a path finds from a surface on, and what it finds with the ray that leaves it. Each is for a throughput of 1. */
  private readonly reflected = new Moments();
  private readonly beyond = new Moments();
  private readonly tiles = Array.from({ length: TILES }, () => ({ paths: 0, light: 0 }));
  private turns = 0;
  private shownVariance = 0;

  /** Takes a square picture of the records of `learningRecord`. */
  add(records: Float32Array, side: number): void {
    const tileOf = (i: number) => this.tiles[Math.floor(((i % side) * COARSE_SIDE) / side) + COARSE_SIDE * Math.floor((Math.floor(i / side) * COARSE_SIDE) / side)];
    for (let i = 0; i < side * side; i++) {
      const [probe, gathered, turns] = [records[4 * i + 1], records[4 * i + 2], records[4 * i + 3]];
      const [cell, weight, turnsBeyond] = [probe >> 8, probe & 255, turns & 4095];
      this.turns += turns >> 12;
      if (weight === 0) continue;
      const tile = tileOf(i);
      tile.paths++;
      tile.light += Math.max(records[4 * i], 0);
      this.reflected.add(cell, weight, fromLogSteps(gathered >> 12), Math.max(turnsBeyond, 1));
      if (turnsBeyond > 0) this.beyond.add(cell, weight, fromLogSteps(gathered & 4095), turnsBeyond);
    }
    // Neighbours differ mostly by noise. Only pairs that met a surface count, so that outlines do not.
    for (let i = 0; i < side * side; i += 2) {
      const { light, paths } = tileOf(i);
      if (records[4 * i + 1] > 0 && records[4 * i + 5] > 0) this.shownVariance += (visibility(light / paths) * (records[4 * i] - records[4 * i + 4])) ** 2;
    }
  }

  /** The texels of `learned`: for each cell its worth, and for each tile of the picture what to multiply that by. */
  table(method: Method): Float32Array {
    const table = new Float32Array(4 * LEARNED_SIDE * TABLE_ROWS);
    for (let cell = 0; cell < CELLS; cell++) {
      const [reflected, beyond] = [this.reflected.of(cell), this.beyond.of(cell)];
      // The shader rounds the number of branches down to a power of two.
      if (reflected) table[4 * cell] = method === 'adrrs' ? (2 * reflected.mean) / WINDOW.high : EARS_SCALE.split * this.efficientCount(reflected.square - reflected.mean ** 2, reflected.cost);
      if (beyond) table[4 * cell + 1] = WORTHLESS + (method === 'adrrs' ? beyond.mean / WINDOW.low : EARS_SCALE.survival * this.efficientCount(beyond.square, beyond.cost));
    }
    this.tiles.forEach(({ light, paths }, i) => {
      if (paths > 0) table[4 * (CELLS + i)] = method === 'adrrs' ? 1 / (light / paths + DARKEST) : visibility(light / paths);
    });
    return table;
  }

  /** The number of samples of something that makes the picture's variance times its cost least. Rath et al. 2022. */
  private efficientCount(variance: number, cost: number): number {
    return Math.sqrt(Math.max(variance, 0) / cost / (this.shownVariance / this.turns + UNSEEN_VARIANCE));
  }
}
