import { Vector3 } from 'three';
import { expect, it } from 'vitest';
import { HeapTexture } from '../../src/gpu/HeapTexture';
import { HEAP } from '../../src/layout/constants';
import type { RecordLayout } from '../../src/layout/defineRecord';
import { packDirection } from '../../src/layout/octahedral';
import { RECORDS } from '../../src/layout/records';
import { Block, Heap } from '../../src/scene/Heap';
import { Random } from '../support/random';
import { probe, renderer } from './probe';
import directionShader from './probes/direction.glsl';
import recordShader from './probes/record.glsl';

const bitsOf = (value: number) => new Uint32Array(new Float32Array([value]).buffer)[0];

it.each((RECORDS as RecordLayout[]).map((record) => [record.name, record] as const))('every field of a %s reads back bit for bit', (name, record) => {
  const random = new Random(name.length);
  const values: Record<string, number | number[]> = {};
  const words: { glsl: string; bits: number }[] = [];
  for (const [field, type] of Object.entries(record.fields)) {
    const [size, whole] = [Number(/\d/.exec(type) ?? 1), type.startsWith('u')];
    // Whole numbers with the bits of a NaN would not survive a trip through a float.
    const numbers = Array.from({ length: size }, () => (whole ? 0xff800001 + random.below(2 ** 22) : random.between(-1e3, 1e3)));
    values[field] = size > 1 ? numbers : numbers[0];
    numbers.forEach((value, i) => {
      const glsl = `${name}_${field}${size > 1 ? `[${i}]` : ''}`;
      words.push(whole ? { glsl, bits: value } : { glsl: `floatBitsToUint(${glsl})`, bits: bitsOf(value) });
    });
  }

  const heap = new Heap(16);
  heap.reserve(new Block(), 3 * HEAP.WIDTH);
  const texture = new HeapTexture(renderer);
  texture.update(heap);
  // Across the end of a row, and after the first upload, so that only changed rows are sent.
  const recordAddress = 2 * HEAP.WIDTH - 1;
  record.write(heap, recordAddress, values as Record<string, number[]>);
  heap.touch({ address: recordAddress, size: record.texels });
  texture.update(heap);

  const defines = { READ: `read${name[0].toUpperCase()}${name.slice(1)}`, WORDS: words.map(({ glsl }) => glsl).join() };
  const answers = probe(recordShader, defines, { heap: texture.texture, heapRowHeight: 1 / heap.rows, recordAddress }, new Float32Array(words.flatMap((_, i) => [i, 0, 0, 0])));
  expect(words.map(({ glsl }, i) => ({ glsl, bits: answers[4 * i] + 2 ** 16 * answers[4 * i + 1] }))).toEqual(words);
  texture.dispose();
});

it('a packed direction reads back within a ten-thousandth of a radian, and an axis exactly', () => {
  const random = new Random(1);
  const axes = [0, 1, 2].flatMap((axis) => [-1, 1].map((sign) => new Vector3().setComponent(axis, sign)));
  const directions = [...axes, ...Array.from({ length: 4096 }, () => random.direction())];
  const packed = directions.map(({ x, y, z }) => packDirection(3 * x, 3 * y, 3 * z));
  const answers = probe(directionShader, {}, {}, new Float32Array(packed.flatMap((bits) => [bits & 0xffff, bits >>> 16, 0, 0])));
  const errors = directions.map((direction, i) => new Vector3().fromArray(answers, 4 * i).distanceTo(direction));
  expect(Math.max(...errors)).toBeLessThan(1e-4);
  expect(Math.max(...errors.slice(0, axes.length))).toBeLessThan(2e-7);
});
