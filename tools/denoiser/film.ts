// What passes/denoiseStart.glsl does, for training. A test holds the two together.
import { FIREFLY_LIMIT } from '../../src/gpu/denoiserShape';

/** As `exportFilm` gives it. */
export interface ExportedFilm {
  size: number;
  samples: number;
  hasNoisyCoverage: boolean;
  parts: Float32Array;
}

/** Four numbers a pixel in each. `albedo` ends with gloss, `normal` with depth, and `slope` goes on with the mirrored share, the openness and emptiness. */
export function partsOf({ size, parts }: ExportedFilm) {
  const [estimate, deviation, albedo, normal, slope, matched] = [0, 1, 2, 3, 4, 5].map((i) => parts.subarray(4 * size * size * i, 4 * size * size * (i + 1)));
  return { estimate, deviation, albedo, normal, slope, matched };
}

/** One plane for each of the four numbers of a pixel, one after the other. */
export const planesOf = (pixels: Float32Array) => pixels.map((_, i) => pixels[(4 * i + Math.floor((4 * i) / pixels.length)) % pixels.length]);

/** 1 inside the picture, albedo, gloss, normal, depth, slope, the mirrored share, openness, emptiness, and how few the samples are. */
export const FILM_CHANNELS = 14;
/** Red, green and blue over the albedo, transparency, the variance of those, and three notes of the network's own. */
export const STATE_CHANNELS = 8;

const balance = (a: number, b: number) => (a - b) / (a + b + 1e-30);

const squared4 = (v: Float32Array, i: number) => v[i] ** 2 + v[i + 1] ** 2 + v[i + 2] ** 2 + v[i + 3] ** 2;
const apart3 = (v: Float32Array, i: number, j: number) => (v[i] - v[j]) ** 2 + (v[i + 1] - v[j + 1]) ** 2 + (v[i + 2] - v[j + 2]) ** 2;

function depthGap(normal: Float32Array, slope: Float32Array, own: number, other: number): number {
  return Math.min(Math.abs(normal[own + 3] - normal[other + 3]) / Math.max(4 * slope[own] * normal[own + 3], 1e-30), 30);
}

/** Where the eight pixels `distance` from that at `own` start, kept within the picture. */
function ringAbout(own: number, distance: number, size: number): number[] {
  const within = (value: number) => Math.max(Math.min(value, size - 1), 0);
  const [x, y] = [(own / 4) % size, Math.floor(own / 4 / size)];
  return [0, 1, 2, 3, 5, 6, 7, 8].map((i) => 4 * (within(y + distance * (Math.floor(i / 3) - 1)) * size + within(x + distance * ((i % 3) - 1))));
}

/** The planes of the film, and then those of the first state. */
export function inputOf(film: ExportedFilm, { COVERAGE_DOUBT, CONTACT_DOUBT } = { COVERAGE_DOUBT: 1, CONTACT_DOUBT: 1 }): Float32Array {
  const { size, samples, hasNoisyCoverage } = film;
  const { estimate, deviation, albedo, normal, slope, matched } = partsOf(film);
  const [light, tamed, notes, noise] = [0, 1, 2, 3].map(() => new Float32Array(estimate.length));
  for (let i = 0; i < light.length; i++) {
    light[i] = i % 4 < 3 ? Math.min(estimate[i] / matched[i], 6e4) : hasNoisyCoverage ? 1 - estimate[i] : 0;
    noise[i] = i % 4 < 3 ? deviation[i] / matched[i] : hasNoisyCoverage ? deviation[i] : 0;
  }
  for (let own = 0; own < light.length; own += 4) {
    const isNearOutline = [...ringAbout(own, 1, size), ...ringAbout(own, 2, size)].some((other) => slope[other + 3] !== slope[own + 3]);
    const noiseAt = (i: number) => squared4(noise, i) + ((isNearOutline ? CONTACT_DOUBT : COVERAGE_DOUBT) - 1) * noise[i + 3] ** 2;
    let pooled = 0, spread = 0, total = 0, brightest = 0;
    for (const other of ringAbout(own, 1, size)) {
      const weight = 0.05 + Math.exp(-5 * apart3(normal, own, other) - 0.5 * depthGap(normal, slope, own, other));
      pooled += weight * noiseAt(other);
      spread += weight * 0.5 * (apart3(light, own, other) + (light[own + 3] - light[other + 3]) ** 2);
      total += weight;
      if (other !== own) brightest = Math.max(brightest, squared4(light, other));
    }
    [pooled, spread] = [pooled / total, spread / total];
    const variance = 0.7 * pooled + 0.3 * noiseAt(own) + spread / samples ** 2 + 1e-6 * squared4(light, own) + 1e-12;
    notes.set([variance, balance(noiseAt(own), pooled), balance(spread, variance), balance(squared4(light, own), brightest)], own);
    const kept = noiseAt(own) > 0.5 * squared4(light, own) ? Math.min(FIREFLY_LIMIT * Math.sqrt(brightest / squared4(light, own)), 1) : 1;
    tamed.set(light.subarray(own, own + 4).map((value, i) => (i < 3 ? kept * value : value)), own);
  }
  const even = (value: number) => new Float32Array(size * size).fill(value);
  const planes = [even(1), ...[albedo, normal, slope].map(planesOf), even(balance(4, Math.sqrt(samples))), ...[tamed, notes].map(planesOf)];
  const input = new Float32Array((FILM_CHANNELS + STATE_CHANNELS) * size * size);
  planes.reduce((at, values) => (input.set(values, at), at + values.length), 0);
  return input;
}
