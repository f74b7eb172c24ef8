import { expect, it } from 'vitest';
import { expectChiSquare } from '../support/statistics';
import { probe } from './probe';
import shader from './probes/sobol.glsl';

const points = (count: number, which: (i: number) => [index: number, stream: number, place?: number]) =>
  probe(shader, {}, {}, new Float32Array(Array.from({ length: count }, (_, i) => which(i)).flatMap(([index, stream, place = 0]) => [index, stream, place, 0])));

/** How many points fall in each cell of a grid over two of their four numbers. */
function cellCounts(data: Float32Array, columns: number, rows: number, [x, y] = [0, 1]): number[] {
  const counts = new Array<number>(columns * rows).fill(0);
  for (let at = 0; at < data.length; at += 4) counts[Math.floor(data[at + y] * rows) * columns + Math.floor(data[at + x] * columns)]++;
  return counts;
}

function expectEven(data: Float32Array, axes?: number[]): void {
  expectChiSquare(cellCounts(data, 16, 16, axes as [number, number]).map((observed) => ({ observed, expected: data.length / 4 / 256 })));
}

it.each([[2, 0], [4, 16], [8, 0], [8, 768], [12, 2 ** 20]])('2^%i points from number %i on have one point in each cell of every grid', (bits, first) => {
  for (const stream of [0, 1, 77, 123456]) {
    const data = points(2 ** bits, (i) => [first + i, stream]);
    for (let across = 0; across <= bits; across++) expect(new Set(cellCounts(data, 2 ** across, 2 ** (bits - across)))).toEqual(new Set([1]));
  }
});

it.each([0, 1, 2, 3, 6])('2^%i points from each of 2 x 2 pixels, or of 4 x 4, have one point in each cell of every grid', (bits) => {
  // A place's low bits name its quarter of the block.
  const groups = [Array.from({ length: 16 }, (_, place) => place), [0, 4, 8, 12], [3, 7, 11, 15]];
  for (const stream of [0, 1, 77, 123456]) {
    for (const places of groups) {
      const all = bits + Math.log2(places.length);
      const data = points(2 ** all, (i) => [i % 2 ** bits, stream, places[i >> bits]]);
      for (let across = 0; across <= all; across++) expect(new Set(cellCounts(data, 2 ** across, 2 ** (all - across)))).toEqual(new Set([1]));
    }
  }
});

it.each([0, 1, 1000])('point %i is uniform over the streams, and independent of the next stream', (index) => {
  const data = points(2 ** 14, (i) => [index, 2 * i]);
  for (const axes of [[0, 1], [0, 2], [1, 3], [0, 3]]) expectEven(data, axes);
});

it('a number paired with itself, as a planted error, is not called independent', () => {
  const data = points(2 ** 14, (i) => [0, 2 * i]);
  expect(() => expectEven(data, [0, 0])).toThrow(/chi-square/);
});
