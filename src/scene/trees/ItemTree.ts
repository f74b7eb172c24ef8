import { Block, type Heap } from '../Heap';
import { inChunks, type Steps } from '../steps';
import { type Boxes, reordered } from './boxes';
import { growTree } from './growTree';
import { nodeTexels, type PackedNodes, packNodes } from './packNodes';
import type { WideTree } from './wideTree';

/** Things that a tree can point to: one reference and one box for each. */
export interface Items {
  references: number[];
  boxes: Boxes;
}

export const NO_ITEMS: Items = { references: [], boxes: new Float32Array(0) };

/** A tree of fewer items is as quick to build again as to judge. */
const LEAST_TO_REFIT = 64;
/** Nodes a fifth longer than when built, on average. */
const MOST_LOOSENING = 0.25;

function* copied(boxes: Boxes): Steps<Boxes> {
  const copy = new Float32Array(boxes.length);
  yield* inChunks(boxes.length / 6, (from, to) => copy.set(boxes.subarray(from * 6, to * 6), from * 6));
  return copy;
}

/** A tree in the heap over parts or instances. When they move it is refitted, until that has made it too loose. */
export class ItemTree {
  private readonly block = new Block();
  private tree: WideTree | null = null;
  private firstLooseness = 0;

  constructor(private readonly heap: Heap) {}

  get depth(): number {
    return this.tree?.depth ?? 0;
  }

  /** There must be at least one item. */
  *fit(items: Items, inBackground: boolean): Steps<PackedNodes> {
    const count = items.references.length;
    if (count >= LEAST_TO_REFIT && this.tree?.order.length === count) {
      const nodes = yield* this.pack(this.tree, items);
      if (nodes.looseness <= this.firstLooseness + MOST_LOOSENING) return nodes;
    }
    this.tree = yield* growTree(() => copied(items.boxes.subarray(0, count * 6)), 1, inBackground);
    const nodes = yield* this.pack(this.tree, items);
    this.firstLooseness = nodes.looseness;
    return nodes;
  }

  release(): void {
    this.heap.release(this.block);
    this.tree = null;
  }

  private *pack(tree: WideTree, { references, boxes }: Items): Steps<PackedNodes> {
    const { heap, block } = this;
    const inLeafOrder = yield* reordered(boxes, 6, tree.order);
    const nodes = yield* packNodes(heap, heap.reserve(block, nodeTexels(tree)), tree, inLeafOrder, (item) => references[tree.order[item]]);
    heap.touch(block);
    return nodes;
  }
}
