import { HIDDEN_UNITS as HIDDEN } from '../../src/gpu/denoiserShape';
import { describe, describeBackward, LIVE_FEATURES, OWN_FEATURES, TAP_FEATURES, tapPlaces, TAPS } from './features';
import { emptyState, type ExportedFilm, type State } from './film';
import { addProduct } from './multiply';

/** Each matrix has a row of `HIDDEN` weights for each feature, each note and the tap's weight. */
const ROWS = [OWN_FEATURES, TAP_FEATURES, 4, 1];
export const STEP_WEIGHTS = HIDDEN * ROWS.reduce((a, b) => a + b);

export function matricesOf(weights: Float32Array) {
  let end = 0;
  const [own, tap, notes, logit] = ROWS.map((rows) => weights.subarray(end, (end += rows * HIDDEN)));
  return { own, tap, notes, logit };
}

/** passes/denoiseStep.glsl for pictures of one size, with its gradient. */
export class Step {
  private readonly pixels: number;
  private readonly places: Int32Array;
  private readonly kept;
  private input!: State;
  private output!: State;

  constructor(size: number, private readonly spacing: number) {
    const floats = (count: number) => new Float32Array(count * size * size);
    this.pixels = size * size;
    this.places = tapPlaces(size, spacing);
    this.kept = {
      own: floats(OWN_FEATURES), taps: floats(TAPS * TAP_FEATURES), gates: floats(TAPS), hidden: floats(TAPS * HIDDEN), shares: floats(TAPS),
      ownShare: floats(1), pooled: floats(HIDDEN), gain: floats(1),
    };
  }

  forward(film: ExportedFilm, input: State, weights: Float32Array): State {
    const { pixels, places, kept: { own, taps, gates, hidden, shares, ownShare, pooled, gain } } = this;
    const matrices = matricesOf(weights), { logit } = matrices, from = input.light;
    const { light, notes } = (this.output = emptyState(pixels));
    this.input = input;
    describe(film, input, places, this.spacing, own, taps, gates);
    const base = new Float32Array(pixels * HIDDEN);
    addProduct(base, [own, OWN_FEATURES, 1], [matrices.own, HIDDEN, 1], pixels, OWN_FEATURES, HIDDEN);
    addProduct(hidden.fill(0), [taps, TAP_FEATURES, 1], [matrices.tap, HIDDEN, 1], pixels * TAPS, TAP_FEATURES, HIDDEN);
    pooled.fill(0);
    for (let pixel = 0; pixel < pixels; pixel++) {
      let total = 1;
      for (let index = TAPS * pixel; index < TAPS * (pixel + 1); index++) {
        let exponent = 0;
        for (let j = 0; j < HIDDEN; j++) {
          const sum = hidden[HIDDEN * index + j] + base[HIDDEN * pixel + j], active = 0.5 * (sum + Math.abs(sum));
          hidden[HIDDEN * index + j] = active;
          pooled[HIDDEN * pixel + j] += active / TAPS;
          exponent += active * logit[j];
        }
        total += shares[index] = gates[index] * Math.exp(Math.min(exponent, 16));
      }
      ownShare[pixel] = 1 / total;
    }
    addProduct(notes, [pooled, HIDDEN, 1], [matrices.notes, 1, HIDDEN], pixels, HIDDEN, 4);
    for (let pixel = 0, c = 0; pixel < pixels; pixel++, c += 4) {
      const kept = ownShare[pixel];
      let r = kept * from[c], g = kept * from[c + 1], b = kept * from[c + 2], a = kept * from[c + 3], variance = kept * kept * input.notes[c];
      for (let index = TAPS * pixel; index < TAPS * (pixel + 1); index++) {
        const share = (shares[index] *= kept), o = places[index];
        r += share * from[o]; g += share * from[o + 1]; b += share * from[o + 2]; a += share * from[o + 3];
        variance += share * share * input.notes[o];
      }
      light[c] = r; light[c + 1] = g; light[c + 2] = b; light[c + 3] = a;
      gain[pixel] = Math.exp(notes[c]);
      notes[c] = variance * gain[pixel] + 1e-18;
    }
    return this.output;
  }

  /** Takes the gradient by the last output. Adds that by the weights to `gradient`, and returns that by the input. */
  backward(byOutput: State, weights: Float32Array, gradient: Float32Array, needsInput: boolean): State {
    const { pixels, places, input, output, kept: { own, taps, gates, hidden, shares, ownShare, pooled, gain } } = this;
    const [matrices, by] = [matricesOf(weights), matricesOf(gradient)], { logit } = matrices;
    const byInput = emptyState(pixels), byExponents = new Float32Array(pixels * TAPS), byNotes = byOutput.notes;
    for (let pixel = 0, c = 0; pixel < pixels; pixel++, c += 4) {
      const byVariance = byNotes[c] * gain[pixel], kept = ownShare[pixel];
      byNotes[c] *= output.notes[c] - 1e-18;
      for (let i = 0; i < 4; i++) byInput.light[c + i] += kept * byOutput.light[c + i];
      byInput.notes[c] += kept * kept * byVariance;
      for (let index = TAPS * pixel; index < TAPS * (pixel + 1); index++) {
        const share = shares[index], o = places[index];
        let byShare = 2 * (byVariance * share * input.notes[o] - byNotes[c]);
        for (let i = 0; i < 4; i++) {
          byShare += byOutput.light[c + i] * (input.light[o + i] - output.light[c + i]);
          byInput.light[o + i] += share * byOutput.light[c + i];
        }
        byInput.notes[o] += share * share * byVariance;
        byExponents[index] = share * byShare;
      }
    }
    const byPooled = new Float32Array(pixels * HIDDEN), byBase = new Float32Array(pixels * HIDDEN);
    addProduct(by.notes, [byNotes, 1, 4], [pooled, HIDDEN, 1], 4, pixels, HIDDEN);
    addProduct(byPooled, [byNotes, 4, 1], [matrices.notes, HIDDEN, 1], pixels, 4, HIDDEN);
    // From here on, `hidden` holds its own gradient.
    for (let at = 0; at < pixels * HIDDEN; at++) {
      const j = at % HIDDEN, first = ((at - j) / HIDDEN) * TAPS, viaPool = byPooled[at] / TAPS;
      let byLogit = 0, sum = 0;
      for (let index = first; index < first + TAPS; index++) {
        const active = hidden[HIDDEN * index + j];
        byLogit += active * byExponents[index];
        sum += hidden[HIDDEN * index + j] = Number(active > 0) * (byExponents[index] * logit[j] + viaPool);
      }
      by.logit[j] += byLogit;
      byBase[at] = sum;
    }
    addProduct(by.tap, [taps, 1, TAP_FEATURES], [hidden, HIDDEN, 1], TAP_FEATURES, pixels * TAPS, HIDDEN);
    addProduct(by.own, [own, 1, OWN_FEATURES], [byBase, HIDDEN, 1], OWN_FEATURES, pixels, HIDDEN);
    if (!needsInput) return byInput;

    const byOwn = new Float32Array(pixels * OWN_FEATURES), byTaps = new Float32Array(pixels * TAPS * LIVE_FEATURES);
    addProduct(byOwn, [byBase, HIDDEN, 1], [matrices.own, 1, HIDDEN], pixels, HIDDEN, OWN_FEATURES);
    addProduct(byTaps, [hidden, HIDDEN, 1], [matrices.tap, 1, HIDDEN], pixels * TAPS, HIDDEN, LIVE_FEATURES);
    describeBackward(input, places, own, taps, gates, byOwn, byTaps, byExponents, byInput);
    return byInput;
  }
}
