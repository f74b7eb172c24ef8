import { CHUNK } from '../steps';

export interface EnvironmentTable {
  /** The quadtree, as texels. */
  chances: Float32Array;
  /** 0 where the environment is too even to be worth sampling. */
  levels: number;
  /** Roughly what the sampled part adds to a surface that faces it. */
  irradiance: number;
  /** The same for the rest, and about the solid angle that the sampled part fills. */
  evenIrradiance: number;
  solidAngle: number;
}

export const NO_TABLE: EnvironmentTable = { chances: new Float32Array(0), levels: 0, irradiance: 0, evenIrradiance: 0, solidAngle: 0 };

/** Below this share of the light standing out above the mean, scattered rays alone give less noise for the time. */
const LEAST_PEAKED_SHARE = 0.15;

// Short loops over one row of texels, since each runs only once for a map, and the engine makes a short function fast sooner.
// A texel holds two cells of a lower row, then two of an upper one. `low` and `high` are the solid angles of those cells.

function lightIn(row: Float32Array, low: number, high: number): number {
  let sum = 0;
  for (let at = 0; at < row.length; at += 4) sum += (row[at] + row[at + 1]) * low + (row[at + 2] + row[at + 3]) * high;
  return sum;
}

/** Writes each cell's light above the mean to `table`. Returns the integral of the square of that brightness. */
function writeExcess(row: Float32Array, low: number, high: number, mean: number, table: Float32Array): number {
  let squared = 0;
  for (let at = 0; at < row.length; at++) {
    const excess = row[at] - mean;
    if (excess > 0) squared += excess * (table[at] = excess * (at & 2 ? high : low));
  }
  return squared;
}

/** Adds up each texel of a row into a cell of the level above. `cells` starts at the first of them. */
function writeSums(row: Float32Array, cells: Float32Array): void {
  for (let x = 0, at = 0; at < row.length; x++, at += 4) cells[(x >> 1) * 4 + (x & 1)] = row[at] + row[at + 1] + row[at + 2] + row[at + 3];
}

function scale(values: Float32Array, factor: number): void {
  for (let at = 0; at < values.length; at++) values[at] *= factor;
}

const levelStart = (level: number) => (4 * (4 ** level - 1)) / 3;

/**
 * The quadtree that lights/environment.glsl samples. Only brightness above the mean counts, since scattered rays
 * find the rest. Karlik et al. 2019, "MIS Compensation".
 * `quarters` is the mean brightness of an equirectangular map over each cell of a grid 2^`levels` wide.
 */
export function environmentTableOf(levels: number, quarters: Float32Array): EnvironmentTable {
  const side = 2 ** levels;
  const angleOf = (row: number) => (2 * Math.PI * (Math.cos((Math.PI * row) / side) - Math.cos((Math.PI * (row + 1)) / side))) / side;
  const rows = Array.from({ length: side / 2 }, (_, y) => ({ start: 2 * side * y, end: 2 * side * (y + 1), low: angleOf(2 * y), high: angleOf(2 * y + 1) }));
  const total = rows.reduce((sum, { start, end, low, high }) => sum + lightIn(quarters.subarray(start, end), low, high), 0);
  if (!(total > 0)) return NO_TABLE;

  // In shares of all the light.
  const table = new Float32Array(levelStart(levels));
  const finest = table.subarray(levelStart(levels - 1));
  const squared = rows.reduce((sum, { start, end, low, high }) =>
    sum + writeExcess(quarters.subarray(start, end), low / total, high / total, total / (4 * Math.PI), finest.subarray(start)), 0);
  for (let level = levels - 1; level > 0; level--) {
    const [from, length] = [levelStart(level), 4 << level];
    for (let y = 0; y < 2 ** level; y++) {
      writeSums(table.subarray(from + y * length, from + (y + 1) * length), table.subarray(levelStart(level - 1) + ((y >> 1) * length) / 2 + (y & 1) * 2));
    }
  }
  const share = table[0] + table[1] + table[2] + table[3];
  if (!(share > LEAST_PEAKED_SHARE)) return { ...NO_TABLE, evenIrradiance: total / 4 };

  for (let at = 0; at < table.length; at += CHUNK) scale(table.subarray(at, at + CHUNK), 1 / share);
  const peaked = share * total;
  return { chances: table, levels, irradiance: peaked / 2, evenIrradiance: (total - peaked) / 4, solidAngle: (share * peaked) / squared };
}
