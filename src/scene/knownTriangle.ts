import { FLAG, HEAP, KIND, reference } from '../layout/constants';
import { nodeRecord, partRecord, triangleRecord } from '../layout/records';
import { Block, type Heap } from './Heap';
import { atOnce } from './steps';
import { packNodes } from './trees/packNodes';

const ONE_LEAF = { order: new Uint32Array(1), root: 1, links: Int32Array.of(~0, 0, 0, 0), depth: 1 };

/** Writes a tree of one opaque triangle, which a ray from the origin along +Z meets. Returns its root. It must be the heap's first block. */
export function packKnownTriangle(heap: Heap): number {
  const part = heap.reserve(new Block(), partRecord.texels);
  const node = heap.reserve(new Block(), nodeRecord.texels + triangleRecord.texels);
  const triangle = node + nodeRecord.texels;
  partRecord.write(heap, part, { flags: FLAG.FRONT, ior: 1 });
  triangleRecord.write(heap, triangle, { a: [-1, -1, 1], b: [0, 1, 2], c: [1, -1, 1], tagA: part / HEAP.PART_ALIGNMENT });
  return atOnce(packNodes(heap, node, ONE_LEAF, Float32Array.of(-1, -1, 1, 1, 1, 2), () => reference(KIND.TRIANGLE, triangle))).root;
}
