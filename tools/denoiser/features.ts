// What the network of passes/denoiseStep.glsl is told, and how that changes with the state.
import { apart3, balance, depthGap, type ExportedFilm, partsOf, squared3, squared4, type State } from './film';

export const TAPS = 8;
export const OWN_FEATURES = 8;
export const TAP_FEATURES = 12;
/** The first this many of a tap's features depend on the state. The rest come from the guides. */
export const LIVE_FEATURES = 8;
export const GATE = 64;

/** Opposite taps add up to 7. */
const [TAP_X, TAP_Y] = [[-1, 0, 1, -1, 1, -1, 0, 1], [-1, -1, -1, 0, 0, 1, 1, 1]];

/** For each tap of each pixel, where its four numbers start. A tap outside the picture names the pixel itself. */
export function tapPlaces(size: number, spacing: number): Int32Array {
  return new Int32Array(size * size * TAPS).map((_, i) => {
    const pixel = Math.floor(i / TAPS);
    const [x, y] = [(pixel % size) + spacing * TAP_X[i % TAPS], Math.floor(pixel / size) + spacing * TAP_Y[i % TAPS]];
    return 4 * (Math.min(x, y) < 0 || Math.max(x, y) >= size ? pixel : y * size + x);
  });
}

export function describe(film: ExportedFilm, { light, notes }: State, places: Int32Array, spacing: number, own: Float32Array, taps: Float32Array, gates: Float32Array) {
  const { albedo, normal, slope } = partsOf(film);
  const fewness = balance(4, Math.sqrt(film.samples));
  for (let pixel = 0; pixel < film.size * film.size; pixel++) {
    const c = 4 * pixel, at = OWN_FEATURES * pixel;
    const brightness = squared4(light, c), variance = notes[c], ownAlbedo = Math.sqrt(squared3(albedo, c));
    own[at] = balance(Math.sqrt(variance), 0.1 * Math.sqrt(brightness));
    for (let i = 1; i < 4; i++) own[at + i] = notes[c + i];
    own[at + 4] = fewness;
    own[at + 5] = 2 * albedo[c + 3] - 1;
    own[at + 6] = 2 * squared3(normal, c) - 2;
    own[at + 7] = 1;
    for (let tap = 0; tap < TAPS; tap++) {
      const index = TAPS * pixel + tap, mirror = TAPS * pixel + 7 - tap;
      const o = places[index], p = places[mirror], to = TAP_FEATURES * index;
      let step = 0, bend = 0, product = 0, turn = 0;
      for (let i = 0; i < 4; i++) {
        const difference = light[o + i] - light[c + i], second = difference + light[p + i] - light[c + i];
        step += difference * difference;
        bend += second * second;
        product += light[o + i] * light[c + i];
      }
      for (let i = 0; i < 3; i++) {
        const second = normal[o + i] + normal[p + i] - 2 * normal[c + i];
        turn += second * second;
      }
      const both = variance + notes[o], other = squared4(light, o), diagonal = TAP_X[tap] * TAP_Y[tap] !== 0;
      taps[to] = taps[TAP_FEATURES * mirror + 1] = balance(step, 2 * both);
      taps[to + 2] = balance(bend, 4 * variance + notes[o] + notes[p]);
      taps[to + 3] = balance(notes[o], variance);
      taps[to + 4] = balance(other, brightness);
      taps[to + 5] = balance(Math.max(other * brightness - product * product, 0), 0.005 * other * brightness);
      taps[to + 6] = notes[o + 1];
      taps[to + 7] = diagonal ? 1 : -1;
      taps[to + 8] = balance(Math.sqrt(apart3(normal, c, o)), 0.25);
      taps[to + 9] = balance(Math.sqrt(turn), 0.25);
      taps[to + 10] = balance(depthGap(normal, slope, c, o, diagonal ? 1.4 * spacing : spacing), 0.7);
      taps[to + 11] = balance(Math.sqrt(apart3(albedo, c, o)), 0.3 * ownAlbedo);
      gates[index] = o === c ? 0 : (GATE * both) / (GATE * both + step);
    }
  }
}

/** The derivative of `balance(a, b)` by the logarithm of `a`, which is minus that by the logarithm of `b`. */
const slopeOf = (value: number) => 0.5 * (1 - value * value);

/** Adds to `into` the gradient that comes through the features, and through the logarithms of the gates. */
export function describeBackward(
  { light, notes }: State, places: Int32Array, own: Float32Array, taps: Float32Array, gates: Float32Array,
  byOwn: Float32Array, byTaps: Float32Array, byGates: Float32Array, { light: byLight, notes: byNotes }: State,
) {
  for (let pixel = 0; pixel < places.length / TAPS; pixel++) {
    const c = 4 * pixel, at = OWN_FEATURES * pixel;
    const brightness = squared4(light, c) + 1e-15, variance = notes[c];
    const byNoise = 0.5 * byOwn[at] * slopeOf(own[at]);
    let byVariance = byNoise / variance, byLogBrightness = -byNoise;
    for (let i = 1; i < 4; i++) byNotes[c + i] += byOwn[at + i];
    for (let tap = 0; tap < TAPS; tap++) {
      const index = TAPS * pixel + tap, mirror = TAPS * pixel + 7 - tap;
      const o = places[index], p = places[mirror], to = TAP_FEATURES * index, from = LIVE_FEATURES * index;
      let step = 1e-30, bend = 1e-30, product = 0;
      for (let i = 0; i < 4; i++) {
        const difference = light[o + i] - light[c + i], second = difference + light[p + i] - light[c + i];
        step += difference * difference;
        bend += second * second;
        product += light[o + i] * light[c + i];
      }
      const other = squared4(light, o) + 1e-15;
      const byStep = (byTaps[from] + byTaps[LIVE_FEATURES * mirror + 1]) * slopeOf(taps[to]) - byGates[index] * (1 - gates[index]);
      const byBend = byTaps[from + 2] * slopeOf(taps[to + 2]), byRatio = byTaps[from + 3] * slopeOf(taps[to + 3]);
      // The hue's feature is a balance of 1 - cosine² with a constant.
      const byHue = (byTaps[from + 5] * 0.5 * (1 - taps[to + 5]) ** 2 * product) / (0.005 * other * brightness);
      const byBrighter = byTaps[from + 4] * slopeOf(taps[to + 4]);
      const byBoth = -byStep / (variance + notes[o]), byAll = -byBend / (4 * variance + notes[o] + notes[p]);
      byVariance += byBoth + 4 * byAll - byRatio / variance;
      byNotes[o] += byBoth + byAll + byRatio / notes[o];
      byNotes[p] += byAll;
      byNotes[o + 1] += byTaps[from + 6];
      byLogBrightness += byHue * product - byBrighter;
      const [stepShare, bendShare, otherShare] = [(2 * byStep) / step, (2 * byBend) / bend, (2 * (byBrighter + byHue * product)) / other];
      for (let i = 0; i < 4; i++) {
        const difference = light[o + i] - light[c + i], second = bendShare * (difference + light[p + i] - light[c + i]);
        byLight[o + i] += stepShare * difference + second + otherShare * light[o + i] - 2 * byHue * light[c + i];
        byLight[p + i] += second;
        byLight[c + i] -= stepShare * difference + 2 * second + 2 * byHue * light[o + i];
      }
    }
    byNotes[c] += byVariance;
    for (let i = 0; i < 4; i++) byLight[c + i] += (2 * byLogBrightness * light[c + i]) / brightness;
  }
}
