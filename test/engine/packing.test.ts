import { describe, expect, it } from 'vitest';
import { addressOf, HEAP, KIND, kindOf, reference } from '../../src/layout/constants';
import { nodeRecord } from '../../src/layout/records';
import { Block, Heap } from '../../src/scene/Heap';
import { atOnce } from '../../src/scene/steps';
import { EMPTY_REFERENCE, nodeTexels, packNodes } from '../../src/scene/trees/packNodes';
import { buildWideTree } from '../../src/scene/trees/wideTree';
import { Random } from '../support/random';

describe('the heap', () => {
  it.each([1, 2, 3])('keeps every block intact through random use, and takes all room back, from seed %i', (seed) => {
    const random = new Random(seed);
    const heap = new Heap(1024);
    const blocks = Array.from({ length: 40 }, () => new Block());
    const wordsOf = ({ address, size }: Block) => heap.uints.subarray(4 * address, 4 * (address + size));
    const lowest = heap.reserve(blocks[0], 1);
    heap.release(blocks[0]);
    for (let step = 0; step < 1000; step++) {
      const which = random.below(blocks.length);
      const block = blocks[which];
      expect(wordsOf(block).every((word) => word === which + 1)).toBe(true);
      heap.dirtyRows.clear();
      const texels = random.pick([0, 1 + random.below(20), 1 + random.below(3000)]);
      heap.reserve(block, texels);
      expect(wordsOf(block).fill(which + 1).length).toBeGreaterThanOrEqual(4 * texels);
      expect(block.address % HEAP.PART_ALIGNMENT).toBe(0);
      if (texels > 0) for (const texel of [0, texels >> 1, texels - 1]) expect(heap.dirtyRows).toContain((block.address + texel) >> HEAP.WIDTH_BITS);
    }
    expect(heap.uints.subarray(0, 4 * lowest).some(Boolean)).toBe(false);
    for (const block of blocks) heap.release(block);
    expect(heap.reserve(blocks[0], heap.rows * HEAP.WIDTH)).toBe(lowest);
  });

  it('says so when a scene does not fit', () => {
    expect(() => new Heap(32).reserve(new Block(), 32 * HEAP.WIDTH)).toThrow(/more than the 1 MB/);
  });
});

/** Each gives the centre of box `i` along one axis, and half its side. */
const LAYOUTS: Record<string, (random: Random, i: number, axis: number) => [number, number]> = {
  'scattered': (random) => [random.between(-1, 1), random.between(0, 0.1)],
  'all alike': () => [1, 1],
  'points on a line': (_, i, axis) => [axis === 0 ? i : 0, 0],
  'of every size': (_, i) => [1.5 ** ((i % 120) - 60), 1.5 ** ((i % 120) - 62)],
  'far away': (random) => [1e6 + random.next(), 0.01],
};

describe.each(Object.keys(LAYOUTS))('a packed tree over boxes that are %s', (layout) => {
  it.each([[1, 4], [2, 1], [5, 4], [1000, 1], [70_000, 4]])('holds each of %i once, inside all bounds above it, with leaves of %i', (count, leafSize) => {
    const random = new Random(count);
    const boxes = new Float32Array(6 * count);
    for (let i = 0; i < count; i++) {
      for (let axis = 0; axis < 3; axis++) {
        const [center, half] = LAYOUTS[layout](random, i, axis);
        [boxes[6 * i + axis], boxes[6 * i + axis + 3]] = [center - half, center + half];
      }
    }
    const tree = buildWideTree(boxes, leafSize);
    const ordered = boxes.map((_, i) => boxes[6 * tree.order[Math.floor(i / 6)] + (i % 6)]);
    const heap = new Heap(1024);
    const leaves: number[][] = [[]];
    const leaf = (start: number, size: number) => reference(KIND.TRIANGLE, leaves.push([...tree.order.subarray(start, start + size)]) - 1);
    const { root } = atOnce(packNodes(heap, heap.reserve(new Block(), nodeTexels(tree)), tree, ordered, leaf));

    const { corner, step, children, minX, minY, minZ, maxX, maxY, maxZ } = nodeRecord.offsets;
    const seen = new Uint8Array(count);
    let [escapes, deepest] = [0, 0];
    const visit = (link: number, bounds: number[], depth: number): void => {
      if (link === EMPTY_REFERENCE) return;
      deepest = Math.max(deepest, depth);
      const at = 4 * addressOf(link);
      for (let slot = 0; slot < 4 && kindOf(link) === KIND.NODE; slot++) {
        const own = [minX, minY, minZ, maxX, maxY, maxZ].map((word, i) => heap.floats[at + corner + (i % 3)] + heap.floats[at + step + (i % 3)] * ((heap.uints[at + word] >>> (8 * slot)) & 255));
        visit(heap.uints[at + children + slot], own.map((bound, i) => (i < 3 ? Math.max : Math.min)(bound, bounds[i])), depth + 1);
      }
      for (const item of kindOf(link) === KIND.NODE ? [] : leaves[addressOf(link)]) {
        seen[item]++;
        escapes += +!bounds.every((bound, i) => (i < 3 ? bound <= boxes[6 * item + i] : bound >= boxes[6 * item + i]));
      }
    };
    visit(root, [-1, -1, -1, 1, 1, 1].map((sign) => sign * Infinity), 0);
    expect({ eachOnce: seen.every((times) => times === 1), escapes, deepest }).toEqual({ eachOnce: true, escapes: 0, deepest: tree.depth });
    expect(tree.depth).toBeLessThan(40);
  });
});
