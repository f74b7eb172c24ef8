import { expect } from 'vitest';

export interface Estimate {
  mean: number;
  /** The standard error of the mean. */
  error: number;
}

/** Chance alone goes this many standard errors astray once in 150,000 checks. */
export const SIGMAS = 4.5;

export const sum = (values: ArrayLike<number>) => Array.prototype.reduce.call(values, (total, value) => (total as number) + value, 0) as number;

/** One channel of RGBA data. */
export const channel = (data: Float32Array, index = 0) => new Float32Array(data.length / 4).map((_, i) => data[4 * i + index]);

/** From independent values. Pixels are: each has its own scrambling. */
export function estimate(values: Float32Array): Estimate {
  const mean = sum(values) / values.length;
  const squares = values.reduce((total, value) => total + (value - mean) ** 2, 0);
  return { mean, error: Math.sqrt(squares / (values.length - 1) / values.length) };
}

/** `slack` is the share of `expected` allowed for what is not noise: by default, rounding. NaN fails. */
export function expectMean({ mean, error }: Estimate, expected: number, slack = 2e-4, label = ''): void {
  const message = `${label} ${mean} ± ${error}, expected ${expected}`;
  expect(Math.abs(mean - expected), message).toBeLessThanOrEqual(SIGMAS * error + slack * Math.abs(expected));
}

export function expectFinite(data: Float32Array): void {
  expect(data.findIndex((value) => !Number.isFinite(value)), 'first value that is not finite').toBe(-1);
}

export function largestDifference(a: ArrayLike<number>, b: ArrayLike<number>): number {
  expect(a.length).toBe(b.length);
  return Array.from(a).reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0);
}

export interface Bin {
  observed: number;
  expected: number;
  /** The variance of `expected`, where that is itself an estimate. */
  doubt?: number;
}

/** Below this a count is too far from normal, so such bins are pooled. */
const LEAST_EXPECTED = 10;

/** Pearson's test, as a number of standard deviations by Wilson and Hilferty's cube root. */
export function expectChiSquare(bins: Bin[]): void {
  const pool = { observed: 0, expected: 0, doubt: LEAST_EXPECTED };
  const counted: Bin[] = [pool];
  for (const bin of bins) {
    if (bin.expected >= LEAST_EXPECTED) counted.push(bin);
    else for (const name of ['observed', 'expected', 'doubt'] as const) pool[name] += bin[name] ?? 0;
  }
  const statistic = sum(counted.map(({ observed, expected, doubt = 0 }) => (observed - expected) ** 2 / (Math.max(expected, 0) + doubt)));
  const variance = 2 / (9 * counted.length);
  const sigmas = (Math.cbrt(statistic / counted.length) - 1 + variance) / Math.sqrt(variance);
  expect(sigmas, `chi-square of ${statistic} over ${counted.length} bins`).toBeLessThan(SIGMAS);
}

export const meanDifference = (a: ArrayLike<number>, b: ArrayLike<number>) => sum(Array.from(a, (value, i) => Math.abs(value - b[i]))) / a.length;
