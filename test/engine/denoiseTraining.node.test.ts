import { describe, expect, it } from 'vitest';
import * as finishing from '../../tools/denoiser/finish/train';
import { finish } from '../../tools/denoiser/finish/Trust';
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

function expectGradient(lossAt: (weights: Float32Array) => number, weights: Float32Array, gradient: Float32Array, random: Random): void {
  for (let i = 0; i < 8; i++) {
    const change = weights.map(() => random.between(-1e-3, 1e-3));
    const [ahead, behind] = [1, -1].map((sign) => lossAt(weights.map((weight, j) => weight + sign * change[j])));
    const expected = change.reduce((total, step, j) => total + step * gradient[j], 0);
    expect(Math.abs((ahead - behind) / 2 - expected)).toBeLessThan(2e-5 * Math.hypot(...gradient));
  }
}

describe('training the steps', () => {
  it('finds the gradient that small changes of the weights show', () => {
    const random = new Random(1);
    const [example, weights, network] = [exampleOf(random), firstWeights(), new Network(SIZE)];
    const lossAt = (weights: Float32Array) => lossOf(network.forward(example.input, weights), example);
    expectGradient((weights) => lossAt(weights).loss, weights, network.backward(lossAt(weights).gradient), random);
  });

  it('learns', () => {
    const losses = [...train([exampleOf(new Random(2))], firstWeights(), 60, 0.012)];
    expect(losses.at(-1)).toBeLessThan(losses[0] - Math.log(2));
  });
});

describe('training the finish', () => {
  const PLANE = 4 * SIZE * SIZE;

  /** Half-clear grey, which the filter gets right where the first feature is 1, and makes too bright elsewhere. */
  function exampleOf(random: Random) {
    const evidenceAt = (samples: number) => {
      const isRight = (i: number) => ((i % PLANE) >> 2) % 2 === 0;
      const parts = new Float32Array(8 * PLANE).map((_, i) => {
        if (i < PLANE) return 0.5 + random.between(-0.2, 0.2) / samples;
        if (i < 2 * PLANE) return isRight(i) ? 0.5 : 0.8;
        return i < 3 * PLANE && i % 4 === 0 ? Number(isRight(i)) : random.between(-0.3, 0.3);
      });
      return { size: SIZE, samples, parts };
    };
    return finishing.examplesOf([0, 1].map(() => [4, 1024].map(evidenceAt)))[0];
  }

  it('finds the gradient that small changes of the weights show', () => {
    const random = new Random(1);
    const [example, weights] = [exampleOf(random), finishing.firstWeights()];
    const { picture, backward } = finish(example.evidence, weights);
    const lossAt = (weights: Float32Array) => finishing.lossOf(finish(example.evidence, weights).picture, example).loss;
    expectGradient(lossAt, weights, backward(finishing.lossOf(picture, example).gradient), random);
  });

  it('learns to trust the filter only where it is right', () => {
    const losses = [...finishing.train([exampleOf(new Random(2))], finishing.firstWeights(), 400)];
    expect(losses[0]).toBeGreaterThan(1);
    expect(Math.exp(losses.at(-1)!)).toBeLessThan(0.65);
  });
});
