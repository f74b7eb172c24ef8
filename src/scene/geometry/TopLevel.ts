import { addressOf, KIND, kindOf } from '../../layout/constants';
import { placementRecord } from '../../layout/records';
import { Chore, type Plan } from '../Chore';
import { Block, type Heap } from '../Heap';
import type { Steps } from '../steps';
import { type Items, ItemTree } from '../trees/ItemTree';
import { EMPTY_REFERENCE } from '../trees/packNodes';
import type { Part } from './Part';

/** The tree over all parts, and the list of endless planes beside it. */
export class TopLevel {
  readonly chore = new Chore(() => this.plan());
  root = EMPTY_REFERENCE;
  /** Address and count. */
  planes = [0, 0];
  /** The most entries that traversal can have on its stack. */
  depth = 0;
  private readonly tree: ItemTree;
  private readonly planeList = new Block();
  private parts: Part[] = [];
  private items: Items[] = [];
  private isStale = false;

  constructor(private readonly heap: Heap) {
    this.tree = new ItemTree(heap);
  }

  /** Returns whether the parts, which have been placed, give other items than before. The chore then builds over them. */
  notice(parts: Part[]): boolean {
    this.parts = parts;
    if (parts.length === this.items.length && parts.every(({ items }, i) => items === this.items[i])) return false;
    this.items = parts.map(({ items }) => items);
    return (this.isStale = true);
  }

  /**
   * If any of its parts has been removed, frees its room until it is next built, so that theirs can join the heap's end.
   * Returns whether it did. The chore must be idle.
   */
  vacate(): boolean {
    if (this.parts.every(({ record }) => record.size > 0)) return false;
    this.tree.release();
    this.heap.release(this.planeList);
    return (this.isStale = true);
  }

  private plan(): Plan | null {
    if (!this.isStale) return null;
    this.isStale = false;
    return { cost: this.itemCount, steps: (inBackground) => this.build(inBackground) };
  }

  private get itemCount(): number {
    return this.items.reduce((sum, { references }) => sum + references.length, 0);
  }

  private *build(inBackground: boolean): Steps {
    const { heap, tree } = this;
    const depthBelow = this.parts.reduce((deepest, { depth }) => Math.max(deepest, depth), 0);
    const references: number[] = [];
    const planes: number[] = [];
    const boxes = new Float32Array(6 * this.itemCount);
    for (const items of this.items) {
      items.references.forEach((reference, item) => {
        if (kindOf(reference) === KIND.PLANE) return void planes.push(addressOf(reference));
        for (let i = 0; i < 6; i++) boxes[references.length * 6 + i] = items.boxes[item * 6 + i];
        references.push(reference);
      });
    }

    const words = placementRecord.texels * 4;
    const list = heap.reserve(this.planeList, planes.length * placementRecord.texels);
    planes.forEach((address, i) => heap.uints.copyWithin(list * 4 + i * words, address * 4, address * 4 + words));
    this.planes = [list, planes.length];

    if (references.length === 0) tree.release();
    this.root = references.length > 0 ? (yield* tree.fit({ references, boxes }, inBackground)).root : EMPTY_REFERENCE;
    this.depth = tree.depth + depthBelow;
  }
}
