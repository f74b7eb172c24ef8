import { KIND, reference } from '../../layout/constants';
import type { Texels } from '../../layout/defineRecord';
import { nodeRecord } from '../../layout/records';
import { inChunks, type Steps } from '../steps';
import { type Boxes, clearBox, growBox, longestSide } from './boxes';
import { leafCount, leafStart, type WideTree, WIDTH } from './wideTree';

/** The empty triangle at address 0, which no ray hits. */
export const EMPTY_REFERENCE = reference(KIND.TRIANGLE, 0);

const STEPS = 255;
/** Margins, by a node's size and by its distance from the origin, that cover the rounding in the shader's tests. */
const SIZE_MARGIN = 2 ** -12;
const PLACE_MARGIN = 2 ** -21;

const { corner: CORNER, step: STEP, children: CHILDREN, minX, minY, minZ, maxX, maxY, maxZ } = nodeRecord.offsets;
const LOWS = [minX, minY, minZ];
const HIGHS = [maxX, maxY, maxZ];

export const nodeTexels = (tree: WideTree) => (tree.links.length / WIDTH) * nodeRecord.texels;

export interface PackedNodes {
  root: number;
  box: Boxes;
  /** The mean base-2 logarithm of the nodes' sizes. It rises as items stray from those that they were grouped with. */
  looseness: number;
}

/** Fits the tree to `boxes`, which are in its leaf order, and writes its nodes. */
export function* packNodes(
  heap: Texels,
  address: number,
  tree: WideTree,
  boxes: Boxes,
  leafReference: (start: number, count: number) => number,
): Steps<PackedNodes> {
  const nodeCount = tree.links.length / WIDTH;
  const nodeBoxes = new Float32Array(nodeCount * 6);
  const childBoxes = new Float32Array(WIDTH * 6);
  let looseness = 0;

  const resolve = (link: number, slot: number) => {
    clearBox(childBoxes, slot);
    if (link === 0) return EMPTY_REFERENCE;
    if (link > 0) {
      growBox(childBoxes, slot, nodeBoxes, link - 1);
      return reference(KIND.NODE, address + (link - 1) * nodeRecord.texels);
    }
    for (let item = 0; item < leafCount(link); item++) growBox(childBoxes, slot, boxes, leafStart(link) + item);
    return leafReference(leafStart(link), leafCount(link));
  };

  const write = ({ uints, floats }: Texels, node: number) => {
    const at = (address + node * nodeRecord.texels) * 4;
    clearBox(nodeBoxes, node);
    for (let slot = 0; slot < WIDTH; slot++) {
      uints[at + CHILDREN + slot] = resolve(tree.links[node * WIDTH + slot], slot);
      growBox(nodeBoxes, node, childBoxes, slot);
    }
    const size = longestSide(nodeBoxes, node);
    looseness += Math.log2(size + 1e-30) / nodeCount;
    for (let axis = 0; axis < 3; axis++) {
      const low = nodeBoxes[node * 6 + axis];
      const high = nodeBoxes[node * 6 + axis + 3];
      const margin = size * SIZE_MARGIN + Math.max(-low, high) * PLACE_MARGIN + 1e-30;
      const corner = (floats[at + CORNER + axis] = Math.fround(low - 1.5 * margin));
      const step = (floats[at + STEP + axis] = Math.fround((high + 1.5 * margin - corner) / STEPS));
      let lows = 0;
      let highs = 0;
      // An empty slot comes out inside out, from STEPS down to 0.
      for (let slot = 0; slot < WIDTH; slot++) {
        lows |= Math.min(Math.floor((childBoxes[slot * 6 + axis] - margin - corner) / step), STEPS) << (8 * slot);
        highs |= Math.max(Math.ceil((childBoxes[slot * 6 + axis + 3] + margin - corner) / step), 0) << (8 * slot);
      }
      uints[at + LOWS[axis]] = lows;
      uints[at + HIGHS[axis]] = highs;
    }
  };
  yield* inChunks(nodeCount, (from, to) => {
    for (let i = from; i < to; i++) write(heap, nodeCount - 1 - i);
  });
  return { root: resolve(tree.root, 0), box: childBoxes.slice(0, 6), looseness };
}
