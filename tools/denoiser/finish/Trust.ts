// What passes/denoiseFinish.glsl does with the evidence, for training. A test holds the two together.
import { EVEN_SAMPLES } from '../../../src/gpu/denoiserShape';
import { HIDDEN } from '../step';

/** As `exportEvidence` gives it. */
export interface Evidence {
  size: number;
  samples: number;
  parts: Float32Array;
}

const FEATURES = 24;
/** A bank has a row of `HIDDEN` weights for each feature, and then these. */
const ROWS = { biases: FEATURES, outputs: FEATURES + 1 };
const BANK = (ROWS.outputs + 2) * HIDDEN;
/** The biases of the two outputs follow two banks, and fill a vec4. */
const OUTPUT_BIASES = 2 * BANK;
export const FINISH_WEIGHT_COUNT = OUTPUT_BIASES + 4;

export const rawOf = ({ size, parts }: Evidence) => parts.subarray(0, 4 * size * size);
export const fadeOf = ({ samples }: Evidence) => 1 / (1 + (samples / EVEN_SAMPLES) ** 2);

/** The finished picture, and a function from the gradient by that to the gradient by the weights. */
export function finish(evidence: Evidence, weights: Float32Array) {
  const { size, parts } = evidence;
  const [pixels, fade] = [size * size, fadeOf(evidence)];
  const changeAt = (i: number) => fade * (parts[4 * pixels + i] - parts[i]);
  /** The last is for the biases. */
  const features = new Float32Array(FEATURES + 1).fill(1);
  const loadFeatures = (pixel: number) => {
    for (let i = 0; i < FEATURES; i++) features[i] = parts[4 * ((2 + (i >> 2)) * pixels + pixel) + (i & 3)];
  };
  /** Where each unit's weights start. They are `HIDDEN` apart. */
  const starts = Int32Array.from({ length: 2 * HIDDEN }, (_, unit) => Math.floor(unit / HIDDEN) * BANK + (unit % HIDDEN));
  const [units, squashed, picture] = [starts.length, 2, 4].map((count) => new Float32Array(count * pixels));

  for (let pixel = 0; pixel < pixels; pixel++) {
    loadFeatures(pixel);
    for (let unit = 0; unit < starts.length; unit++) {
      let sum = 0;
      for (let row = 0; row <= ROWS.biases; row++) sum += features[row] * weights[starts[unit] + HIDDEN * row];
      units[starts.length * pixel + unit] = Math.max(sum, 0);
    }
    for (let output = 0; output < 2; output++) {
      let sum = weights[OUTPUT_BIASES + output];
      for (let unit = 0; unit < starts.length; unit++) sum += units[starts.length * pixel + unit] * weights[starts[unit] + HIDDEN * (ROWS.outputs + output)];
      squashed[2 * pixel + output] = 1 / (1 + Math.exp(-sum));
    }
    for (let i = 4 * pixel; i < 4 * pixel + 4; i++) {
      picture[i] = parts[i] + changeAt(i) * Math.min(Math.max(1.2 * squashed[2 * pixel + Number(i % 4 === 3)] - 0.1, 0), 1);
    }
  }

  function backward(byPicture: Float32Array): Float32Array {
    const gradient = new Float32Array(weights.length);
    for (let pixel = 0; pixel < pixels; pixel++) {
      loadFeatures(pixel);
      for (let output = 0; output < 2; output++) {
        let by = 0;
        for (let i = 4 * pixel + 3 * output; i < 4 * pixel + 3 + output; i++) by += byPicture[i] * changeAt(i);
        const value = squashed[2 * pixel + output];
        // A trust that is held at 0 or 1 can be pulled back, but not pushed further.
        if (by === 0 || (by > 0 ? value < 1 / 12 : value > 11 / 12)) continue;
        by *= 1.2 * value * (1 - value);
        gradient[OUTPUT_BIASES + output] += by;
        for (let unit = 0; unit < starts.length; unit++) {
          const [activity, toOutput] = [units[starts.length * pixel + unit], starts[unit] + HIDDEN * (ROWS.outputs + output)];
          if (activity === 0) continue;
          gradient[toOutput] += by * activity;
          for (let row = 0; row <= ROWS.biases; row++) gradient[starts[unit] + HIDDEN * row] += by * weights[toOutput] * features[row];
        }
      }
    }
    return gradient;
  }
  return { picture, backward };
}
