import { Color, Matrix4, type Mesh, type Vector3 } from 'three';
import { FLAG, KIND, reference, SLOT } from '../../layout/constants';
import type { Feature } from '../../layout/features';
import { partRecord, placementRecord } from '../../layout/records';
import type { ExactSurface } from '../../objects/ExactGeometry';
import { Chore, type Plan } from '../Chore';
import { Block, type Heap } from '../Heap';
import type { TracedMaterial } from '../materials/TracedMaterial';
import { Snapshot } from '../Snapshot';
import { inChunks, type Steps } from '../steps';
import { type Boxes, halfArea } from '../trees/boxes';
import { type Items, ItemTree, NO_ITEMS } from '../trees/ItemTree';
import { EMPTY_REFERENCE } from '../trees/packNodes';
import type { Copies } from './Copies';
import type { PackedTriangles } from './PackedTriangles';
import { makeInvertible, placeBox, SURFACE_KINDS, writePlacement } from './placements';
import type { Pose } from './pose/Pose';
import type { TriangleSet } from './TriangleSet';
import { vertexLayout } from './vertices';

/** More instances get a tree of their own, which edits elsewhere leave alone. Fewer trace faster mixed in with everything else. */
const MOST_IN_TOP_LEVEL = 2048;

/** What a part is made of: exact surfaces, or triangles. */
export type Source = ExactSurface[] | TriangleSet;

/** One range of one mesh with its material, and the items that it adds to the top-level tree. */
export class Part {
  readonly chore = new Chore(() => this.plan());
  readonly record = new Block();
  /** From the mesh to the world, measured from the scene's origin. */
  readonly matrix = new Matrix4();
  /** Rises whenever the mesh or one of its instances moves. */
  moves = 0;
  /** Its triangles: its own, in world space, or ones that it places. */
  packed: PackedTriangles | null = null;
  /** Which of `copies` it draws, where that is not all. */
  ids: number[] | undefined;
  /** One reference and one box for each placement, or for the root of its own triangles. */
  references: number[] = [];
  boxes: Boxes = NO_ITEMS.boxes;
  /** Those same items, or the root of a tree over them. */
  items = NO_ITEMS;
  features: Feature[] = [];
  flags = 0;
  /** Rises whenever it has been placed or its record changes. */
  version = 0;

  private readonly placements = new Block();
  private readonly instanceTree: ItemTree;
  private readonly whereabouts = new Snapshot();
  private readonly placed = new Snapshot();
  private readonly look = new Snapshot();

  constructor(
    private readonly heap: Heap,
    readonly mesh: Mesh,
    readonly source: Source,
    public material: TracedMaterial,
    readonly copies: Copies | null,
    readonly pose: Pose | null,
  ) {
    this.instanceTree = new ItemTree(heap);
  }

  /** Whether the triangles may be stored in world space. An object-space normal map needs its object's matrix. */
  get canOwnTriangles(): boolean {
    return !this.copies && !this.material.maps.some(({ slot }) => slot === SLOT.OBJECT_NORMAL);
  }

  /** How many levels of nodes lie below its items. */
  get depth(): number {
    return this.instanceTree.depth + (this.packed?.set.triangles?.tree?.depth ?? 0);
  }

  /** Notes where the mesh is, measured from `origin`, and leaves the work to the chores. */
  notice(origin: Vector3): void {
    const { mesh, source, whereabouts } = this;
    whereabouts.array(mesh.matrixWorld.elements).number(origin.x).number(origin.y).number(origin.z).number(this.copies?.version ?? 0);
    if (Array.isArray(source)) for (const surface of source) whereabouts.array(surface.geometryFromSurface.elements);
    if (!whereabouts.changed()) return;
    // Only now, when what it replaces has been freed. Above that, it would pin the heap's end.
    if (this.moves === 0) this.heap.reserve(this.record, partRecord.texels);
    this.matrix.makeTranslation(-origin.x, -origin.y, -origin.z).multiply(mesh.matrixWorld);
    this.moves++;
  }

  /** Catches up with the material. Returns whether the record changed. */
  dress(): boolean {
    const { material, packed, source } = this;
    const { address: maps } = material.mapBlock;
    this.look.value(material).number(material.version).number(maps).value(packed).number(packed?.version ?? 0);
    if (!this.look.changed()) return false;

    let flags = material.flags;
    const features = [...material.features];
    if (Array.isArray(source)) {
      flags &= ~(FLAG.SMOOTH | FLAG.VERTEX_COLORS);
      features.push(...source.map(({ kind }) => (kind === 'plane' ? 'PLANES' : kind === 'disk' ? 'DISKS' : 'QUADRICS')));
    } else {
      const { attributes } = source.geometry;
      flags |= vertexLayout(attributes).flags | (attributes.tangent && flags & FLAG.SMOOTH ? FLAG.TANGENTS : 0);
      if (!(this.pose ? attributes.normal : source.smooth)) flags &= ~FLAG.SMOOTH;
      if (!attributes.color) flags &= ~FLAG.VERTEX_COLORS;
      if (flags & FLAG.SMOOTH) features.push('SMOOTH_NORMALS');
      if (flags & FLAG.VERTEX_COLORS) features.push('VERTEX_COLORS');
      if (!packed?.owner) features.push('INSTANCES');
    }
    this.flags = flags;
    this.features = features;
    partRecord.write(this.heap, this.record.address, {
      ...material.values, flags, maps, mapCount: material.maps.length, triangles: packed?.triangles, vertices: packed?.vertices, emitters: 0,
    });
    this.heap.touch(this.record);
    this.version++;
    return true;
  }

  /** Its triangles are not its to release, since other parts may share them. */
  release(): void {
    this.instanceTree.release();
    this.heap.release(this.placements);
    this.heap.release(this.record);
  }

  private get copyCount(): number {
    return this.ids?.length ?? this.copies?.count ?? 1;
  }

  private plan(): Plan | null {
    if (!this.placed.number(this.moves).value(this.packed).number(this.packed?.version ?? 0).changed()) return null;
    return { cost: this.copyCount, steps: (inBackground) => this.place(inBackground) };
  }

  private *place(inBackground: boolean): Steps {
    const { packed, source } = this;
    let items = NO_ITEMS;
    if (packed?.root === EMPTY_REFERENCE) this.heap.release(this.placements);
    else items = packed?.owner ? { references: [packed.root], boxes: packed.box } : yield* this.writePlacements();
    ({ references: this.references, boxes: this.boxes } = items);
    partRecord.write(this.heap, this.record.address, { bulk: Math.sqrt(halfArea(this.boxes, 0)) || 0 });
    this.heap.touch(this.record);

    const isEndless = Array.isArray(source) && source.some(({ kind }) => kind === 'plane');
    if (items.references.length > MOST_IN_TOP_LEVEL && !isEndless) {
      const { root, box } = yield* this.instanceTree.fit(items, inBackground);
      items = { references: [root], boxes: box };
    } else {
      this.instanceTree.release();
    }
    this.items = items;
    this.version++;
  }

  private *writePlacements(): Steps<Items> {
    const { heap, source, packed, copies, ids, copyCount } = this;
    const surfaces = Array.isArray(source) ? source : [null];
    const first = heap.reserve(this.placements, copyCount * surfaces.length * placementRecord.texels);
    const references: number[] = [];
    const boxes = new Float32Array(copyCount * surfaces.length * 6);
    const emittersEach = packed?.set.triangleCount ?? 1;

    const [worldFromCopy, matrix, tint] = [this.matrix.clone(), new Matrix4(), new Color()];
    const chooseCopy = ({ matrices, colors, colorSize }: Copies, id: number) => {
      worldFromCopy.fromArray(matrices.values, id * 16).premultiply(this.matrix);
      if (id * colorSize < colors.values.length) tint.fromArray(colors.values, id * colorSize);
      else tint.setScalar(1);
    };
    yield* inChunks(copyCount, (from, to) => {
      for (let copy = from; copy < to; copy++) {
        if (copies) chooseCopy(copies, ids ? ids[copy] : copy);
        for (const surface of surfaces) {
          matrix.copy(worldFromCopy);
          if (surface) matrix.multiply(surface.geometryFromSurface);
          if (!makeInvertible(matrix)) continue;
          const item = references.length;
          const address = first + item * placementRecord.texels;
          const kind = surface ? SURFACE_KINDS[surface.kind] : KIND.INSTANCE;
          writePlacement(heap, address, matrix, tint, packed?.root ?? 0, this.record.address, item * emittersEach);
          placeBox(boxes, item, kind, matrix, packed?.box);
          references.push(reference(kind, address));
        }
      }
    });
    heap.touch(this.placements);
    return { references, boxes };
  }
}
