import { BVH, SAH } from 'three-mesh-bvh';
import type { Boxes } from './boxes';

/** Nodes are in depth-first order with one item a leaf, so a node's left child follows it, and its right child follows that subtree. */
export interface BinaryTree {
  /** The items, leaf by leaf. */
  order: Uint32Array;
  /** For each node, where its items start in `order`, and how many it has. */
  starts: Uint32Array;
  counts: Uint32Array;
}

export const rightChild = ({ counts }: BinaryTree, node: number) => node + 2 * counts[node + 1];

/** three-mesh-bvh's builder, over plain boxes. Its base class is made for this, but its typings leave out these members. */
class BoxBVH extends BVH {
  declare init: (options: object) => void;
  readonly primitiveBuffer: Uint32Array;
  readonly primitiveBufferStride = 1;

  constructor(private readonly boxes: Boxes) {
    super();
    this.primitiveBuffer = new Uint32Array(boxes.length / 6).map((_, index) => index);
    this.init({ strategy: SAH, targetLeafSize: 1, maxDepth: 48, verbose: false });
  }

  getRootRanges() {
    return [{ offset: 0, count: this.primitiveBuffer.length }];
  }

  writePrimitiveBounds(index: number, target: Float32Array, offset: number) {
    for (let i = 0; i < 6; i++) target[offset + i] = this.boxes[this.primitiveBuffer[index] * 6 + i];
  }
}

/** `boxes` holds at least one. */
export function buildBinaryTree(boxes: Boxes): BinaryTree {
  const bvh = new BoxBVH(boxes);
  const itemCount = boxes.length / 6;
  const tree = { order: bvh.primitiveBuffer, starts: new Uint32Array(2 * itemCount - 1), counts: new Uint32Array(2 * itemCount - 1) };

  let nodes = 0;
  let items = 0;
  // The builder keeps items together where no plane parts them.
  const halve = (count: number) => {
    tree.starts[nodes++] = items;
    if (count === 1) return void (tree.counts[nodes - 1] = 1, items++);
    halve(count >> 1);
    halve(count - (count >> 1));
  };
  // The builder counts a leaf's items in 16 bits, so each leaf's size is taken from where the next one starts.
  const steps: number[] = [];
  bvh.traverse((_depth, isLeaf, _box, offset) => void steps.push(isLeaf ? offset : -1));
  steps.forEach((offset, step) => {
    if (offset < 0) return void (tree.starts[nodes++] = items);
    while (steps[++step] < 0);
    halve((steps[step] ?? itemCount) - offset);
  });

  for (let node = nodes - 1; node >= 0; node--) tree.counts[node] ||= tree.counts[node + 1] + tree.counts[rightChild(tree, node)];
  return tree;
}
