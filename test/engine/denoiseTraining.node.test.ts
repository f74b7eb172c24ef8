import { expect, it } from 'vitest';
import { Network } from '../../tools/denoiser/Network';
import { examplesOf, firstWeights, lossOf, train } from '../../tools/denoiser/train';
import { Random } from '../support/random';

const SIZE = 20;

/** Two walls that meet, under a light that fades across them. */
function corner(samples: number, random: Random) {
  const noise = () => random.between(-0.5, 0.5) / Math.sqrt(samples);
  const parts = new Float32Array(6 * 4 * SIZE * SIZE).map((_, i) => {
    const [channel, x, part] = [i % 4, (i >> 2) % SIZE, Math.floor(i / (4 * SIZE * SIZE))];
    const [light, normal] = x < SIZE / 2 ? [0.2 + x / SIZE, [1, 0, 0, 1]] : [0.1, [0, 0, 1, 1]];
    return [light * (1 + noise()), light * noise(), 0.5, normal[channel], 0.01, 0.5][part];
  });
  return { size: SIZE, samples, hasNoisyCoverage: true, parts };
}

const exampleOf = (random: Random) => examplesOf([corner(4, random), corner(1e6, random)])[0];

it('finds the gradient that small changes of the weights show', () => {
  const random = new Random(1);
  const [example, weights, network] = [exampleOf(random), firstWeights(), new Network(SIZE)];
  const lossAt = (weights: Float32Array) => lossOf(network.forward(example.input, weights), example);
  const gradient = network.backward(lossAt(weights).gradient);
  for (let i = 0; i < 8; i++) {
    const change = weights.map(() => random.between(-1e-3, 1e-3));
    const [ahead, behind] = [1, -1].map((sign) => lossAt(weights.map((weight, j) => weight + sign * change[j])).loss);
    const expected = change.reduce((total, step, j) => total + step * gradient[j], 0);
    expect(Math.abs((ahead - behind) / 2 - expected)).toBeLessThan(2e-5 * Math.hypot(...gradient));
  }
});

it('learns', () => {
  const losses = [...train([exampleOf(new Random(2))], firstWeights(), 60, 0.012)];
  expect(losses.at(-1)).toBeLessThan(losses[0] - Math.log(2));
});
