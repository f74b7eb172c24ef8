import type { Settings } from '../state/settings';
import { LEAST_SAMPLES_TO_STOP } from './schedule';

/** How far an unfinished picture is toward the nearer of its two targets. Noise falls as one over the root of the samples. */
export function progressOf(samples: number, noise: { value: number; samples: number }, settings: Settings): number {
  const measured = settings.noiseTarget > 0 && noise.samples > 0;
  const toBeClean = measured ? Math.max(noise.samples * (noise.value / settings.noiseTarget) ** 2, LEAST_SAMPLES_TO_STOP) : Infinity;
  return Math.min(samples / Math.min(settings.samples, toBeClean), 0.999);
}
