import { OUTPUT } from '../layout/constants';
import type { Settings, View } from '../state/settings';

const OUTPUTS: Record<View, number> = {
  beauty: OUTPUT.LIGHT,
  direct: OUTPUT.LIGHT,
  indirect: OUTPUT.LIGHT,
  normals: OUTPUT.NORMALS,
  albedo: OUTPUT.ALBEDO,
  depth: OUTPUT.DEPTH,
  samples: OUTPUT.SAMPLES,
  cost: OUTPUT.COST,
};

export const showsLight = (view: View) => OUTPUTS[view] === OUTPUT.LIGHT;

export const denoises = ({ denoise, view }: Settings) => denoise && showsLight(view);

/** What the trace pass needs of the settings. */
export function viewUniforms({ view, bounces, seed }: Settings) {
  const most = !showsLight(view) ? 0 : view === 'direct' ? Math.min(bounces, 1) : bounces;
  return {
    outputKind: OUTPUTS[view],
    scatterings: [view === 'indirect' ? 2 : 0, most],
    // Odd multipliers spread neighbouring seeds, and the high bits of large ones, over all 32 bits.
    seed: (Math.imul(seed, 0x9e3779b1) ^ Math.imul(Math.floor(seed / 2 ** 32), 0x85ebca6b)) >>> 0,
  };
}
