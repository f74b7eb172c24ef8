import type { Block, Heap } from '../Heap';

/** The mean brightness of an equirectangular map over each cell of a grid 2^`levels` wide, in texels of two by two cells. */
export interface EnvironmentSurvey {
  levels: number;
  quarters: Float32Array;
}

export interface EnvironmentTable {
  address: number;
  /** 0 where the environment is too even to be worth sampling. */
  levels: number;
  /** Roughly what the sampled part adds to a surface that faces it. */
  irradiance: number;
  /** The same for the rest, and about the solid angle that the sampled part fills. */
  evenIrradiance: number;
  solidAngle: number;
}

export const NO_TABLE: EnvironmentTable = { address: 0, levels: 0, irradiance: 0, evenIrradiance: 0, solidAngle: 0 };

/** Below this share of the light standing out above the mean, scattered rays alone give less noise for the time. */
const LEAST_PEAKED_SHARE = 0.15;

/**
 * Writes the quadtree that lights/environment.glsl samples. Only brightness above the mean counts, since scattered rays
 * find the rest. Karlik et al. 2019, "MIS Compensation".
 */
export function packEnvironmentTable(heap: Heap, block: Block, survey: EnvironmentSurvey | null): EnvironmentTable {
  const none = (total: number) => (heap.release(block), { ...NO_TABLE, evenIrradiance: total / 4 });
  if (!survey) return none(0);
  const { levels, quarters } = survey;
  const side = 2 ** levels;
  const rowAngles = Float64Array.from({ length: side }, (_, row) => (2 * Math.PI * (Math.cos((Math.PI * row) / side) - Math.cos((Math.PI * (row + 1)) / side))) / side);
  const rowOf = (cell: number) => 2 * (cell >> (levels + 1)) + ((cell >> 1) & 1);

  let total = 0;
  for (let cell = 0; cell < quarters.length; cell++) total += quarters[cell] * rowAngles[rowOf(cell)];
  const mean = total / (4 * Math.PI);
  let peaked = 0;
  let squared = 0;
  for (let cell = 0; cell < quarters.length; cell++) {
    const excess = quarters[cell] - mean;
    if (!(excess > 0)) continue;
    peaked += excess * rowAngles[rowOf(cell)];
    squared += excess * excess * rowAngles[rowOf(cell)];
  }
  if (!(peaked > LEAST_PEAKED_SHARE * total)) return none(total);

  const levelStart = (level: number) => (4 ** level - 1) / 3;
  const address = heap.reserve(block, levelStart(levels));
  const table = heap.floats.subarray(address * 4);
  const finest = levelStart(levels - 1) * 4;
  for (let cell = 0; cell < quarters.length; cell++) table[finest + cell] = (Math.max(quarters[cell] - mean, 0) * rowAngles[rowOf(cell)]) / peaked;
  for (let level = levels - 1; level > 0; level--) {
    const [from, to] = [levelStart(level), levelStart(level - 1)];
    for (let texel = 0; texel < 4 ** level; texel++) {
      const [x, y, at] = [texel & (2 ** level - 1), texel >> level, (from + texel) * 4];
      table[(to + ((y >> 1) << (level - 1)) + (x >> 1)) * 4 + (y & 1) * 2 + (x & 1)] = table[at] + table[at + 1] + table[at + 2] + table[at + 3];
    }
  }
  return { address, levels, irradiance: peaked / 2, evenIrradiance: (total - peaked) / 4, solidAngle: peaked ** 2 / squared };
}
