import { describe, expect, it } from 'vitest';
import { atOnce } from '../../src/scene/steps';
import { binaryTreeSteps, BoxBVH, rightChild } from '../../src/scene/trees/binaryTree';

/** Unit cubes along x. */
const boxesAt = (places: number[]) => new Float32Array(places.flatMap((x) => [x, 0, 0, x + 1, 1, 1]));

function build(places: number[]) {
  const bvh = new BoxBVH(boxesAt(places), Uint32Array.from(places.keys()));
  const visits: (number | 'node')[] = [];
  bvh.traverse((_depth, isLeaf, _box, offset) => void visits.push(isLeaf ? offset : 'node'));
  return { order: [...bvh.primitiveBuffer], visits };
}

// Its typings leave these out, so a new version could change them unnoticed.
describe("three-mesh-bvh's base class", () => {
  it('builds from our boxes, sorts our buffer in place, and visits leaves of one item depth first from the left', () => {
    expect(build([110, 0, 100, 10])).toEqual({ order: [1, 3, 2, 0], visits: ['node', 'node', 0, 1, 'node', 2, 3] });
  });

  it('keeps items that no plane parts in one leaf, and gives the next leaf its true offset beyond 16 bits', () => {
    expect(build([...new Array<number>(70_000).fill(0), 1e3]).visits).toEqual(['node', 0, 70_000]);
  });

  it('takes a view into a larger buffer, and leaves the rest alone', () => {
    const order = Uint32Array.of(3, 2, 1, 0);
    expect(new BoxBVH(boxesAt([0, 10, 20, 30]), order.subarray(1, 3)).primitiveBuffer.buffer).toBe(order.buffer);
    expect([...order]).toEqual([3, 1, 2, 0]);
  });
});

it.each<[string, (i: number) => number]>([
  ['scattered', (i) => (i * 7919) % 3000],
  ['all alike', () => 0],
  ['ever further apart', (i) => 1.02 ** i],
])('a tree built in pieces over boxes that are %s holds each once, under nodes whose counts add up', (_, placeOf) => {
  const count = 3000;
  const tree = atOnce(binaryTreeSteps(boxesAt(Array.from({ length: count }, (_, i) => placeOf(i))), 64));
  expect(new Set(tree.order).size).toBe(count);
  const isSound = (size: number, node: number) => {
    const right = rightChild(tree, node);
    return size === 1 || (size === tree.counts[node + 1] + tree.counts[right] && tree.starts[node + 1] === tree.starts[node] && tree.starts[right] === tree.starts[node] + tree.counts[node + 1]);
  };
  expect([tree.counts[0], tree.counts.every(isSound)]).toEqual([count, true]);
});
