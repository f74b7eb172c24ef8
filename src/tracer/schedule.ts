// When things happen, by sample count alone, so that the finished picture does not depend on timing.

const LARGEST_BLOCK = 16;
export const FIRST_MEASUREMENT = 16;
/** Fewer could miss a rare bright path altogether, and call the picture clean. */
export const LEAST_SAMPLES_TO_STOP = 64;
/** From this many samples on, the guides have that many. They run ahead, since what they show is not filtered and so keeps their aliasing. */
const GUIDE_SAMPLES = [[16, 64], [4, 16], [2, 4], [1, 1]];
/** Guides of this many samples show which pixels are plain, and later ones add to them. A lone sample is taken another way, and not kept. */
export const SURVEY_SAMPLES = 4;

/** In samples. A guide sample is a camera ray and little more. */
export const GUIDE_COST = 0.5;

const floorPowerOfTwo = (n: number) => 2 ** (31 - Math.clz32(n));

/** Samples go to the film's two halves in alternating blocks, each a well-stratified run of the sequence. */
export function blockAt(sample: number): { half: number; remaining: number } {
  const size = Math.min(Math.max(floorPowerOfTwo(sample) / 2, 1), LARGEST_BLOCK);
  return { half: Math.floor(sample / size) % 2, remaining: size - (sample % size) };
}

/** The first count after `samples` at which noise is measured: powers of two and, later on, halfway between. */
export function nextCheckpoint(samples: number): number {
  if (samples < FIRST_MEASUREMENT) return FIRST_MEASUREMENT;
  const power = floorPowerOfTwo(samples);
  return power >= LEAST_SAMPLES_TO_STOP && samples < 1.5 * power ? 1.5 * power : 2 * power;
}

/** The count whose picture the one at `samples` is compared with, or 0 for none. */
export const comparedWith = (samples: number) => (samples > FIRST_MEASUREMENT ? floorPowerOfTwo(samples - 1) : 0);

/** The checkpoint that is about half of `samples`. */
export const halfOf = (samples: number) => 2 ** Math.ceil(Math.log2(samples) - 1);

export const guideSamplesFor = (samples: number) => GUIDE_SAMPLES.find(([from]) => from <= samples)?.[1] ?? 0;

/** How many of the guides' samples the next batch adds to. */
export const keptGuideSamples = (guideSamples: number) => (guideSamples < SURVEY_SAMPLES ? 0 : guideSamples);

/** How far a pixel with a glint may go on. Only the last guides do, since the others must match a picture's samples. */
export const mostGuideSamples = (guideSamples: number) => (guideSamples === GUIDE_SAMPLES[0][1] ? 4 * guideSamples : guideSamples);

/** From the survey on, no step is skipped, so that timing changes nothing. */
export function nextGuideBatch(guideSamples: number, samples: number): number {
  return keptGuideSamples(guideSamples) > 0 ? guideSamplesFor(guideSamples) - guideSamples : Math.min(guideSamplesFor(samples), SURVEY_SAMPLES);
}

/** Mesa silently ends all loops after 65,535 turns in one pixel, so long paths go in smaller batches. */
export const largestBatch = (bounces: number) => Math.max(Math.floor(256 / Math.max(bounces, 1)), 1);
