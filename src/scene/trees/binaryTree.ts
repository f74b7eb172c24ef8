import { BVH, SAH } from 'three-mesh-bvh';
import { atOnce, inChunks, type Steps } from '../steps';
import { type Boxes, clearBox } from './boxes';

/** Nodes are in depth-first order with one item a leaf, so a node's left child follows it, and its right child follows that subtree. */
export interface BinaryTree {
  /** The items, leaf by leaf. */
  order: Uint32Array;
  /** For each node, where its items start in `order`, and how many it has. */
  starts: Uint32Array;
  counts: Uint32Array;
}

export const rightChild = ({ counts }: BinaryTree, node: number) => node + 2 * counts[node + 1];

/** Below this level pieces are cut by count, so that items of every size cannot make the tree too deep. */
const MOST_CUTS_BY_PLACE = 16;

/** three-mesh-bvh's builder, over plain boxes. Its base class is made for this, but its typings leave out these members. */
export class BoxBVH extends BVH {
  declare init: (options: object) => void;
  readonly primitiveBufferStride = 1;

  /** Sorts `primitiveBuffer`, the numbers of some of the boxes, into leaf order. */
  constructor(private readonly boxes: Boxes, readonly primitiveBuffer: Uint32Array) {
    super();
    this.init({ strategy: SAH, targetLeafSize: 1, maxDepth: 48, verbose: false });
  }

  getRootRanges() {
    return [{ offset: 0, count: this.primitiveBuffer.length }];
  }

  writePrimitiveBounds(index: number, target: Float32Array, offset: number) {
    for (let i = 0; i < 6; i++) target[offset + i] = this.boxes[this.primitiveBuffer[index] * 6 + i];
  }
}

/** Builds the subtree at `root` over `count` items from `start`, in one go. */
function buildPiece(tree: BinaryTree, boxes: Boxes, root: number, start: number, count: number): void {
  const bvh = new BoxBVH(boxes, tree.order.subarray(start, start + count));
  let nodes = root;
  let items = start;
  // The builder keeps items together where no plane parts them.
  const halve = (size: number) => {
    tree.starts[nodes++] = items;
    if (size === 1) return void (tree.counts[nodes - 1] = 1, items++);
    halve(size >> 1);
    halve(size - (size >> 1));
  };
  // The builder counts a leaf's items in 16 bits, so each leaf's size is taken from where the next one starts.
  const visits: number[] = [];
  bvh.traverse((_depth, isLeaf, _box, offset) => void visits.push(isLeaf ? offset : -1));
  visits.forEach((offset, visit) => {
    if (offset < 0) return void (tree.starts[nodes++] = items);
    while (visits[++visit] < 0);
    halve((visits[visit] ?? count) - offset);
  });

  for (let node = nodes - 1; node >= root; node--) tree.counts[node] ||= tree.counts[node + 1] + tree.counts[rightChild(tree, node)];
}

/** Moves the items below the middle of their longest axis to the front, and returns how many those are. */
function* cutInTwo(items: Uint32Array, boxes: Boxes): Steps<number> {
  const placeOf = (i: number, axis: number) => boxes[items[i] * 6 + axis] + boxes[items[i] * 6 + axis + 3];
  const span = new Float32Array(6);
  clearBox(span, 0);
  yield* inChunks(items.length, (from, to) => {
    for (let i = from; i < to; i++) {
      for (let axis = 0; axis < 3; axis++) {
        span[axis] = Math.min(span[axis], placeOf(i, axis));
        span[axis + 3] = Math.max(span[axis + 3], placeOf(i, axis));
      }
    }
  });
  const axis = [0, 1, 2].reduce((best, next) => (span[next + 3] - span[next] > span[best + 3] - span[best] ? next : best));
  const middle = (span[axis] + span[axis + 3]) / 2;
  let below = 0;
  yield* inChunks(items.length, (from, to) => {
    for (let i = from; i < to; i++) {
      if (placeOf(i, axis) >= middle) continue;
      const item = items[i];
      items[i] = items[below];
      items[below++] = item;
    }
  });
  return below;
}

/** `boxes` holds at least one. The builder cannot be interrupted, so more than `pieceSize` items are first cut into pieces. */
export function* binaryTreeSteps(boxes: Boxes, pieceSize: number): Steps<BinaryTree> {
  const itemCount = boxes.length / 6;
  const tree = { order: new Uint32Array(itemCount), starts: new Uint32Array(2 * itemCount - 1), counts: new Uint32Array(2 * itemCount - 1) };
  yield* inChunks(itemCount, (from, to) => {
    for (let item = from; item < to; item++) tree.order[item] = item;
  });

  function* build(node: number, start: number, count: number, level: number): Steps {
    if (count <= pieceSize) return yield buildPiece(tree, boxes, node, start, count);
    const below = level < MOST_CUTS_BY_PLACE ? yield* cutInTwo(tree.order.subarray(start, start + count), boxes) : 0;
    const left = below > 0 && below < count ? below : count >> 1;
    tree.starts[node] = start;
    tree.counts[node] = count;
    yield* build(node + 1, start, left, level + 1);
    yield* build(node + 2 * left, start + left, count - left, level + 1);
  }
  yield* build(0, 0, itemCount, 0);
  return tree;
}

export const buildBinaryTree = (boxes: Boxes) => atOnce(binaryTreeSteps(boxes, Infinity));
