import { Random } from '../../test/support/random';

/** An example's loss, the gradient of that by the weights, and how many times it counts. */
export interface Lesson {
  loss: number;
  gradient: Float32Array;
  emphasis?: number;
}

/**
 * Adam, one example a turn, at a rate that falls to nothing. Changes `weights`, and yields the mean loss of each pass over the examples.
 * No gradient counts for more than `reach` times the typical one, so that one firefly cannot undo the work of many pictures.
 */
export function* descend<Example>(examples: Example[], learn: (example: Example) => Lesson, weights: Float32Array, { turns = 0, rate = 0, reach = 2.5, decay = 0 }): Generator<number> {
  const random = new Random(turns);
  const [mean, power] = [new Float32Array(weights.length), new Float32Array(weights.length)];
  let typical = 0;
  for (let turn = 1; turn <= turns; ) {
    const shuffled = examples.map((example) => ({ example, key: random.next() })).sort((a, b) => a.key - b.key).slice(0, turns + 1 - turn);
    let total = 0;
    for (const { example } of shuffled) {
      const { loss, gradient, emphasis = 1 } = learn(example);
      const norm = Math.hypot(...gradient);
      if (!Number.isFinite(norm)) throw new RangeError(`The gradient is ${norm} at turn ${turn}.`);
      const clipped = Math.min(norm, reach * typical || norm);
      typical += (clipped - typical) / Math.min(turn, 50);
      const pace = rate * Math.min(turn / 40, 1, 1.4 * (1 - turn / turns));
      gradient.forEach((value, i) => {
        value *= emphasis * (clipped / (norm || 1));
        mean[i] += 0.1 * (value - mean[i]);
        power[i] += (value * value - power[i]) / Math.min(turn, 200);
        weights[i] -= pace * (mean[i] / (Math.sqrt(power[i]) + 1e-9) + decay * weights[i]);
      });
      total += loss;
      turn++;
    }
    yield total / shuffled.length;
  }
}
