import { Matrix4, Vector3 } from 'three';
import { HEAP, KIND, reference } from '../../layout/constants';
import { triangleRecord } from '../../layout/records';
import { Block, type Heap } from '../Heap';
import { type Boxes, triangleBoxes } from '../trees/boxes';
import { EMPTY_REFERENCE, nodeTexels, packNodes } from '../trees/packNodes';
import { packVertices, vertexLayout } from './packVertices';
import type { TriangleSet } from './TriangleSet';

const { offsets } = triangleRecord;
const POSITIONS = [offsets.a, offsets.b, offsets.c];
const TAGS = [offsets.tagA, offsets.tagB, offsets.tagC];
/** A tag has 24 bits for a vertex. */
const MOST_VERTICES = 2 ** 24;

/** A triangle set in the heap: its nodes, triangles and vertices. */
export class PackedTriangles {
  readonly block = new Block();
  root = EMPTY_REFERENCE;
  box: Boxes = new Float32Array(6);
  triangles = 0;
  vertices = 0;
  /** The version of the set that was packed. */
  version = -1;

  constructor(private readonly heap: Heap, readonly set: TriangleSet) {}

  /** Packs the set as it is, for instances to share, or carried into world space for the one `part` that owns it. */
  pack(matrix = new Matrix4(), part = 0): void {
    const { heap, set } = this;
    const { tree, indices } = set;
    this.version = set.version;
    if (!tree) return;
    const vertexCount = set.positions.length / 3;
    if (vertexCount > MOST_VERTICES) throw new RangeError(`A mesh has ${vertexCount} vertices, and the limit is ${MOST_VERTICES}.`);

    const triangleTexels = set.triangleCount * triangleRecord.texels;
    const nodes = heap.reserve(this.block, nodeTexels(tree) + triangleTexels + vertexCount * vertexLayout(set.geometry).stride);
    this.triangles = nodes + nodeTexels(tree);
    this.vertices = this.triangles + triangleTexels;

    const positions = new Float32Array(set.positions.length);
    const vertex = new Vector3();
    for (let i = 0; i < positions.length; i += 3) vertex.fromArray(set.positions, i).applyMatrix4(matrix).toArray(positions, i);

    // As in raster, a mirrored object keeps its front side.
    const cornerOrder = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    const partNumber = part / HEAP.PART_ALIGNMENT;
    const { uints, floats } = heap;
    for (let first = 0, at = this.triangles * 4; first < indices.length; first += 3, at += triangleRecord.texels * 4) {
      for (let corner = 0; corner < 3; corner++) {
        const index = indices[first + cornerOrder[corner]];
        for (let axis = 0; axis < 3; axis++) floats[at + POSITIONS[corner] + axis] = positions[index * 3 + axis];
        uints[at + TAGS[corner]] = (index << 8) | ((partNumber >> (8 * corner)) & 255);
      }
    }
    packVertices(heap, this.vertices, set, matrix);

    const leaf = (start: number, count: number) => reference(KIND.TRIANGLE, this.triangleAddress(start), count);
    ({ root: this.root, box: this.box } = packNodes(heap, nodes, tree, triangleBoxes(positions, indices), leaf));
  }

  triangleAddress(triangle: number): number {
    return this.triangles + triangle * triangleRecord.texels;
  }

  /** The corners of a triangle as they were packed. */
  corners(triangle: number): Vector3[] {
    return POSITIONS.map((offset) => new Vector3().fromArray(this.heap.floats, this.triangleAddress(triangle) * 4 + offset));
  }
}
