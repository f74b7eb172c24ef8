import { describe, expect, it } from 'vitest';
import { bias, noise } from '../../bench/measures';
import type { Picture } from '../../bench/picture';
import { loadReference, referenceUrl } from '../../bench/references';

/** An opaque grey picture. `shade` takes coordinates from 0 to 1. */
function grey(size: number, shade: (u: number, v: number) => number): Picture {
  const data = new Float32Array(size * size * 4).fill(1);
  for (let i = 0; i < size * size; i++) data.fill(shade(((i % size) + 0.5) / size, (Math.floor(i / size) + 0.5) / size), i * 4, i * 4 + 3);
  return { width: size, height: size, data };
}

describe('bias', () => {
  const ramp = (u: number, v: number) => u + 2 * v;

  it('is zero for one picture at two sizes', () => {
    expect(bias(grey(16, ramp), grey(64, ramp))).toBeCloseTo(0, 6);
  });

  it('is 2% for a picture that is 2% too dark', () => {
    expect(bias(grey(16, (u, v) => 0.98 * ramp(u, v)), grey(64, ramp))).toBeCloseTo(0.02, 6);
  });

  it('sees light in the wrong place, though the total is right', () => {
    expect(bias(grey(16, (_, v) => 1 - v), grey(16, (_, v) => v))).toBeCloseTo(1, 6);
  });

  it.each([NaN, Infinity, -1])('refuses a picture that holds %s', (value) => {
    expect(() => bias(grey(8, () => value), grey(8, ramp))).toThrow(`holds ${value}`);
  });
});

it('noise is half the squared difference, as displayed', () => {
  expect(noise(grey(8, () => 0), grey(8, () => 1))).toBeCloseTo(0.5 ** (2 / 2.2) / 2, 6);
});

it('a reference reads with the red wall on the left and the lit floor at the bottom', async () => {
  const { width, data } = await loadReference(referenceUrl('cornell')!);
  const at = (x: number, y: number) => data.subarray((y * width + x) * 4);
  expect(at(16, 128)[0]).toBeGreaterThan(5 * at(16, 128)[1]);
  expect(at(64, 12)[0]).toBeGreaterThan(at(64, 243)[0]);
});
