import { Random } from '../support/random';
import { type Bin, expectChiSquare, sum } from '../support/statistics';

const [ROWS, COLUMNS, CELLS_A_BIN] = [384, 768, 16];
const [BIN_ROWS, BIN_COLUMNS] = [ROWS / CELLS_A_BIN, COLUMNS / CELLS_A_BIN];

/** One jittered direction in each cell of a fine grid over the sphere, with the cell's solid angle fourth. */
export const GRID = new Float32Array(ROWS * COLUMNS * 4);
const random = new Random(11);
for (let row = 0; row < ROWS; row++) {
  const [top, bottom] = [row, row + 1].map((edge) => Math.cos((edge * Math.PI) / ROWS));
  for (let column = 0; column < COLUMNS; column++) {
    const z = random.between(bottom, top);
    const turn = ((column + random.next()) / COLUMNS - 0.5) * 2 * Math.PI;
    const radius = Math.sqrt(1 - z * z);
    GRID.set([radius * Math.cos(turn), radius * Math.sin(turn), z, ((top - bottom) * 2 * Math.PI) / COLUMNS], (row * COLUMNS + column) * 4);
  }
}

function binOf(directions: Float32Array, at: number): number {
  const [x, y, z] = [directions[at], directions[at + 1], directions[at + 2]];
  const row = Math.floor((Math.atan2(Math.hypot(x, y), z) / Math.PI) * BIN_ROWS);
  const column = Math.floor((Math.atan2(y, x) / (2 * Math.PI) + 0.5) * BIN_COLUMNS);
  return Math.min(row, BIN_ROWS - 1) * BIN_COLUMNS + Math.min(column, BIN_COLUMNS - 1);
}
const GRID_BINS = new Uint16Array(ROWS * COLUMNS).map((_, cell) => binOf(GRID, 4 * cell));

/** Calls `add` with each cell's share of an integral over the sphere, and its variance, judged by the step to the next cell. */
function eachCell(values: Float32Array, add: (cell: number, share: number, variance: number) => void): void {
  values.forEach((value, cell) => add(cell, value * GRID[4 * cell + 3], 0.5 * ((value - values[cell ^ 1]) * GRID[4 * cell + 3]) ** 2));
}

/** Of a function's values on GRID. */
export function integrate(values: Float32Array) {
  let [mean, total] = [0, 0];
  eachCell(values, (_, share, variance) => {
    mean += share;
    total += variance;
  });
  return { mean, error: Math.sqrt(total) };
}

/** `samples` are directions, with 0 fourth where none was drawn. `pdfs` are on GRID. */
export function expectDistribution(samples: Float32Array, pdfs: Float32Array): void {
  const count = samples.length / 4;
  const bins: Required<Bin>[] = Array.from({ length: BIN_ROWS * BIN_COLUMNS }, () => ({ observed: 0, expected: 0, doubt: 0 }));
  for (let at = 0; at < samples.length; at += 4) if (samples[at + 3]) bins[binOf(samples, at)].observed++;
  eachCell(pdfs, (cell, share, variance) => {
    bins[GRID_BINS[cell]].expected += count * share;
    bins[GRID_BINS[cell]].doubt += count * count * variance;
  });
  const total = (name: keyof Bin) => sum(bins.map((bin) => bin[name]));
  expectChiSquare([...bins, { observed: count - total('observed'), expected: count - total('expected'), doubt: total('doubt') }]);
}
