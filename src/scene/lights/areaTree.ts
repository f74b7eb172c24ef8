import { areaNodeRecord, lightRecord } from '../../layout/records';
import type { Block, Heap } from '../Heap';
import { buildBinaryTree } from '../trees/binaryTree';
import { clearBox, growBox } from '../trees/boxes';
import type { Emitter } from './Emitter';

/** Fewer area lights are quicker to test one by one. */
const LEAST_FOR_TREE = 3;
/** Of a light's size and place, so that a flat box has room for rounding. */
const PADDING = 1e-4;

/**
 * Boxes over the area lights whose records start at `first`, since no ray can hit those in the scene's own trees.
 * Nodes are in depth-first order and each says where its subtree ends, so a ray needs no stack. Returns where they start and end.
 */
export function packAreaTree(heap: Heap, block: Block, lights: Emitter[], first: number): number[] {
  if (lights.length < LEAST_FOR_TREE) return (heap.release(block), [0, 0]);
  const boxes = new Float32Array(lights.flatMap(({ cluster: { center, extent, radius } }) => {
    const reach = extent.clone().addScalar(PADDING * (radius + center.length()));
    return [...center.clone().sub(reach), ...reach.add(center)];
  }));
  const { order, starts, counts } = buildBinaryTree(boxes);
  const nodes = 2 * lights.length - 1;
  const address = heap.reserve(block, nodes * areaNodeRecord.texels);
  const box = new Float32Array(6);
  for (let node = 0; node < nodes; node++) {
    clearBox(box, 0);
    for (const light of order.subarray(starts[node], starts[node] + counts[node])) growBox(box, 0, boxes, light);
    areaNodeRecord.write(heap, address + node * areaNodeRecord.texels, {
      low: box, high: box.subarray(3),
      end: address + (node + 2 * counts[node] - 1) * areaNodeRecord.texels,
      light: counts[node] === 1 ? first + order[starts[node]] * lightRecord.texels : 0,
    });
  }
  return [address, address + nodes * areaNodeRecord.texels];
}
