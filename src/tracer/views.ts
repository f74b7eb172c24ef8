import { OUTPUT, STRATEGY } from '../layout/constants';
import type { Defines } from '../shaders/assemble';
import type { Settings, View } from '../state/settings';

const OUTPUTS: Record<View, number> = {
  beauty: OUTPUT.LIGHT,
  direct: OUTPUT.LIGHT,
  indirect: OUTPUT.LIGHT,
  normals: OUTPUT.NORMALS,
  albedo: OUTPUT.ALBEDO,
  depth: OUTPUT.DEPTH,
  // It shows where the samples of light went.
  samples: OUTPUT.LIGHT,
  cost: OUTPUT.COST,
};

export const showsLight = (view: View) => OUTPUTS[view] === OUTPUT.LIGHT && view !== 'samples';

export const denoises = ({ denoise, view }: Settings) => denoise && showsLight(view);

export const splits = ({ roulette }: Settings) => roulette === 'adrrs' || roulette === 'ears';

/** Unlike a scene's features these come and go, so that a setting costs nothing once it is back at its default. */
export function settingDefines(settings: Settings): Defines {
  const { roulette, depthOfField, advanced: { lightSampling = 'mis', lightSamples = 1, sampler } } = settings;
  const wanted = {
    HAS_STRATEGIES: lightSampling !== 'mis' || lightSamples > 1,
    HAS_RANDOM_SAMPLER: sampler === 'random',
    HAS_NO_ROULETTE: roulette === 'off',
    HAS_SPLITTING: splits(settings),
    HAS_LENS: depthOfField,
  };
  return Object.fromEntries(Object.entries(wanted).flatMap(([name, isWanted]) => (isWanted ? [[name, 1]] : [])));
}

/** What the trace pass needs of the settings. */
export function viewUniforms({ view, bounces, seed, advanced: { lightSampling = 'mis', lightSamples = 1 } }: Settings) {
  const most = !showsLight(view) ? 0 : view === 'direct' ? Math.min(bounces, 1) : bounces;
  return {
    strategy: STRATEGY[lightSampling.toUpperCase() as keyof typeof STRATEGY],
    lightSamples,
    outputKind: OUTPUTS[view],
    scatterings: [view === 'indirect' ? 2 : 0, most],
    // Odd multipliers spread neighbouring seeds, and the high bits of large ones, over all 32 bits.
    seed: (Math.imul(seed, 0x9e3779b1) ^ Math.imul(Math.floor(seed / 2 ** 32), 0x85ebca6b)) >>> 0,
  };
}
