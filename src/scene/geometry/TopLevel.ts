import { KIND, REFERENCE } from '../../layout/constants';
import { placementRecord } from '../../layout/records';
import { Block, type Heap } from '../Heap';
import { EMPTY_REFERENCE, nodeTexels, packNodes } from '../trees/packNodes';
import { buildWideTree } from '../trees/wideTree';
import type { Part } from './Part';

export const kindOf = (reference: number) => reference >>> REFERENCE.KIND_SHIFT;
export const addressOf = (reference: number) => reference & REFERENCE.ADDRESS_MASK;

/** The tree over all parts, and the list of endless planes beside it. */
export class TopLevel {
  root = EMPTY_REFERENCE;
  /** Address and count. */
  planes = [0, 0];
  /** The most entries that traversal can have on its stack. */
  depth = 0;
  private readonly nodes = new Block();
  private readonly planeList = new Block();

  constructor(private readonly heap: Heap) {}

  build(parts: Part[]): void {
    const { heap } = this;
    const references: number[] = [];
    const planes: number[] = [];
    const allBoxes = new Float32Array(6 * parts.reduce((sum, part) => sum + part.references.length, 0));
    for (const part of parts) {
      part.references.forEach((reference, item) => {
        if (kindOf(reference) === KIND.PLANE) planes.push(addressOf(reference));
        else allBoxes.set(part.boxes.subarray(item * 6, item * 6 + 6), 6 * references.push(reference) - 6);
      });
    }

    const words = placementRecord.texels * 4;
    const list = heap.reserve(this.planeList, planes.length * placementRecord.texels);
    planes.forEach((address, i) => heap.uints.copyWithin(list * 4 + i * words, address * 4, address * 4 + words));
    this.planes = [list, planes.length];

    if (references.length === 0) {
      heap.release(this.nodes);
      this.root = EMPTY_REFERENCE;
      return;
    }
    const boxes = allBoxes.subarray(0, references.length * 6);
    const tree = buildWideTree(boxes, 1);
    const inLeafOrder = boxes.map((_, i) => boxes[tree.order[Math.floor(i / 6)] * 6 + (i % 6)]);
    const address = heap.reserve(this.nodes, nodeTexels(tree));
    this.root = packNodes(heap, address, tree, inLeafOrder, (item) => references[tree.order[item]]).root;
    this.depth = tree.depth + parts.reduce((deepest, part) => Math.max(deepest, part.packed?.set.tree?.depth ?? 0), 0);
  }
}
