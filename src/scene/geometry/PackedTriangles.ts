import { Matrix4, Vector3 } from 'three';
import { HEAP, KIND, reference } from '../../layout/constants';
import { triangleRecord } from '../../layout/records';
import { Chore, type Plan } from '../Chore';
import { Block, type Heap } from '../Heap';
import { Snapshot } from '../Snapshot';
import { inChunks, type Steps } from '../steps';
import { type Boxes, triangleBoxes } from '../trees/boxes';
import { EMPTY_REFERENCE, nodeTexels, packNodes } from '../trees/packNodes';
import { packVertices, recordCount } from './packVertices';
import { makeInvertible } from './placements';
import type { Pose } from './pose/Pose';
import { COPY_COST, type Triangles, type TriangleSet } from './TriangleSet';
import { vertexLayout } from './vertices';

const { offsets } = triangleRecord;
const POSITIONS = [offsets.a, offsets.b, offsets.c];
const TAGS = [offsets.tagA, offsets.tagB, offsets.tagC];
/** A tag has 24 bits for a vertex. */
const MOST_VERTICES = 2 ** 24;

/** The one part that some triangles in world space belong to. */
interface Owner {
  matrix: Matrix4;
  /** Rises whenever `matrix` changes. */
  moves: number;
  record: Block;
}

function texelsOf({ tree, corners, vertices, welding }: Triangles): number {
  return tree ? nodeTexels(tree) + (corners.length / 3) * triangleRecord.texels + recordCount(vertices, welding) * vertexLayout(vertices).stride : 0;
}

function* carried(positions: Float32Array, matrix: Matrix4): Steps<Float32Array> {
  const result = new Float32Array(positions.length);
  const vertex = new Vector3();
  yield* inChunks(positions.length / 3, (from, to) => {
    for (let i = from * 3; i < to * 3; i += 3) vertex.fromArray(positions, i).applyMatrix4(matrix).toArray(result, i);
  });
  return result;
}

/** A triangle set in the heap: its nodes, triangles and vertices. They are in world space if they have an owner. */
export class PackedTriangles {
  readonly chore = new Chore(() => this.plan());
  root = EMPTY_REFERENCE;
  box: Boxes = new Float32Array(6);
  triangles = 0;
  vertices = 0;
  /** Rises each time it has been packed. */
  version = 0;

  private readonly block = new Block();
  private readonly inputs = new Snapshot();

  constructor(private readonly heap: Heap, readonly set: TriangleSet, readonly pose: Pose | null = null, readonly owner: Owner | null = null) {}

  /** About how much more of the heap it is going to ask for. */
  get texelsWanted(): number {
    return this.version === 0 && this.block.size === 0 ? texelsOf(this.set.triangles!) + HEAP.PART_ALIGNMENT : 0;
  }

  triangleAddress(triangle: number): number {
    return this.triangles + triangle * triangleRecord.texels;
  }

  /** The corners of a triangle as they were packed. */
  corners(triangle: number): Vector3[] {
    return POSITIONS.map((offset) => new Vector3().fromArray(this.heap.floats, this.triangleAddress(triangle) * 4 + offset));
  }

  release(): void {
    this.heap.release(this.block);
  }

  private plan(): Plan | null {
    const { set, pose, owner } = this;
    if (!this.inputs.value(set.triangles).number(pose?.version ?? 0).number(owner?.moves ?? 0).changed()) return null;
    const isHeavy = this.version === 0 && set.startsInBackground;
    return { cost: isHeavy ? Infinity : set.size * COPY_COST * (pose ? 2 : 1), steps: () => this.pack() };
  }

  private *pack(): Steps {
    const { heap, block, set, pose, owner } = this;
    const matrix = owner?.matrix.clone() ?? new Matrix4();
    const triangles = pose ? yield* pose.apply(set.geometry, set.triangles!) : set.triangles!;
    const { tree, corners, vertices, welding } = triangles;
    const records = recordCount(vertices, welding);
    if (records > MOST_VERTICES) throw new RangeError(`A mesh has ${records} vertices, and the limit is ${MOST_VERTICES}.`);

    const nodes = heap.reserve(block, texelsOf(triangles));
    this.root = EMPTY_REFERENCE;
    if (tree && makeInvertible(matrix)) {
      this.triangles = nodes + nodeTexels(tree);
      this.vertices = this.triangleAddress(corners.length / 3);
      const positions = owner ? yield* carried(vertices.position, matrix) : vertices.position;
      yield* this.writeTriangles(triangles, positions, matrix.determinant() < 0);
      yield* packVertices(heap, this.vertices, vertices, welding, matrix);
      const leaf = (start: number, count: number) => reference(KIND.TRIANGLE, this.triangleAddress(start), count);
      ({ root: this.root, box: this.box } = yield* packNodes(heap, nodes, tree, yield* triangleBoxes(positions, corners), leaf));
      // Again, since an upload may have come between the steps.
      heap.touch(block);
    }
    this.version++;
  }

  private writeTriangles({ corners, welding }: Triangles, positions: Float32Array, mirrored: boolean): Steps {
    // As in raster, a mirrored object keeps its front side.
    const cornerOrder = mirrored ? [0, 2, 1] : [0, 1, 2];
    const partNumber = (this.owner?.record.address ?? 0) / HEAP.PART_ALIGNMENT;
    return inChunks(corners.length / 3, (from, to) => {
      const { uints, floats } = this.heap;
      for (let triangle = from; triangle < to; triangle++) {
        const at = this.triangleAddress(triangle) * 4;
        for (let corner = 0; corner < 3; corner++) {
          const vertex = corners[triangle * 3 + cornerOrder[corner]];
          for (let axis = 0; axis < 3; axis++) floats[at + POSITIONS[corner] + axis] = positions[vertex * 3 + axis];
          uints[at + TAGS[corner]] = ((welding ? welding.recordOfVertex[vertex] : vertex) << 8) | ((partNumber >> (8 * corner)) & 255);
        }
      }
    });
  }
}
