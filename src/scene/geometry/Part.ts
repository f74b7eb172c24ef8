import { Color, type InstancedMesh, Matrix4, type Mesh, type Vector3 } from 'three';
import { FLAG, KIND, reference, SLOT } from '../../layout/constants';
import type { Feature } from '../../layout/features';
import { partRecord, placementRecord } from '../../layout/records';
import type { ExactSurface } from '../../objects/ExactGeometry';
import { Block, type Heap } from '../Heap';
import type { TracedMaterial } from '../materials/TracedMaterial';
import { Snapshot } from '../Snapshot';
import type { Boxes } from '../trees/boxes';
import { PackedTriangles } from './PackedTriangles';
import { vertexLayout } from './packVertices';
import { makeInvertible, placeBox, SURFACE_KINDS, writePlacement } from './placements';
import type { TriangleSet } from './TriangleSet';

export const isInstanced = (mesh: Mesh): mesh is InstancedMesh => 'isInstancedMesh' in mesh;

/** What a part is made of: exact surfaces, or triangles. */
export type Source = ExactSurface[] | TriangleSet;

/** One range of one mesh with its material, and the items that it adds to the top-level tree. */
export class Part {
  readonly record = new Block();
  /** Its triangles: its own, in world space, or ones that it shares and places. */
  packed: PackedTriangles | null = null;
  /** One reference and one box for each item. */
  references: number[] = [];
  boxes: Boxes = new Float32Array(0);
  features: Feature[] = [];
  flags = 0;
  /** Rises whenever it moves or its record changes. */
  version = 0;

  private ownsTriangles = false;
  private readonly placements = new Block();
  private readonly pose = new Snapshot();
  private readonly look = new Snapshot();

  constructor(private readonly heap: Heap, readonly mesh: Mesh, readonly source: Source, public material: TracedMaterial) {
    heap.reserve(this.record, partRecord.texels);
  }

  /** Whether the triangles may be stored in world space. An object-space normal map needs its object's matrix. */
  get canOwnTriangles(): boolean {
    return !isInstanced(this.mesh) && !this.material.maps.some(({ slot }) => slot === SLOT.OBJECT_NORMAL);
  }

  /** Catches up with where the mesh is, measured from `origin`. Given `shared` triangles it places those. Returns whether it moved. */
  place(origin: Vector3, shared: PackedTriangles | null): boolean {
    const { mesh, source, pose } = this;
    pose.array(mesh.matrixWorld.elements).number(origin.x).number(origin.y).number(origin.z).value(shared);
    if (Array.isArray(source)) for (const surface of source) pose.array(surface.geometryFromSurface.elements);
    else pose.number(source.version);
    if (isInstanced(mesh)) {
      // By value, since drei flags its instances as changed in every frame.
      pose.array(mesh.instanceMatrix.array, Math.min(mesh.count, mesh.instanceMatrix.count) * 16);
      if (mesh.instanceColor) pose.array(mesh.instanceColor.array, Math.min(mesh.count, mesh.instanceColor.count) * mesh.instanceColor.itemSize);
    }
    if (!pose.changed()) return false;

    const matrix = new Matrix4().makeTranslation(-origin.x, -origin.y, -origin.z).multiply(mesh.matrixWorld);
    if (Array.isArray(source) || shared) {
      this.releaseTriangles();
      this.packed = shared;
      this.writePlacements(matrix);
    } else {
      this.heap.release(this.placements);
      if (!this.ownsTriangles) this.packed = new PackedTriangles(this.heap, source);
      this.ownsTriangles = true;
      const shows = source.tree !== null && makeInvertible(matrix);
      if (shows) this.packed!.pack(matrix, this.record.address);
      this.references = shows ? [this.packed!.root] : [];
      this.boxes = this.packed!.box;
    }
    this.version++;
    return true;
  }

  /** Catches up with the material. Returns whether the record changed. */
  dress(): boolean {
    const { material, packed, source } = this;
    const { address: maps } = material.mapBlock;
    this.look.value(material).number(material.version).number(maps).value(packed).number(packed?.triangles ?? 0).number(packed?.version ?? 0);
    if (!this.look.changed()) return false;

    let flags = material.flags;
    const features = [...material.features];
    if (Array.isArray(source)) {
      flags &= ~(FLAG.SMOOTH | FLAG.VERTEX_COLORS);
      features.push(...source.map(({ kind }) => (kind === 'plane' ? 'PLANES' : kind === 'disk' ? 'DISKS' : 'QUADRICS')));
    } else {
      const { attributes } = source.geometry;
      flags |= vertexLayout(source.geometry).flags | (attributes.tangent && flags & FLAG.SMOOTH ? FLAG.TANGENTS : 0);
      if (!source.smooth) flags &= ~FLAG.SMOOTH;
      if (!attributes.color) flags &= ~FLAG.VERTEX_COLORS;
      if (flags & FLAG.SMOOTH) features.push('SMOOTH_NORMALS');
      if (flags & FLAG.VERTEX_COLORS) features.push('VERTEX_COLORS');
      if (!this.ownsTriangles) features.push('INSTANCES');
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

  release(): void {
    this.releaseTriangles();
    this.heap.release(this.placements);
    this.heap.release(this.record);
  }

  private releaseTriangles(): void {
    if (this.ownsTriangles) this.heap.release(this.packed!.block);
    this.ownsTriangles = false;
  }

  private writePlacements(worldFromMesh: Matrix4): void {
    const { heap, mesh, source, packed } = this;
    const copies = isInstanced(mesh) ? Math.min(mesh.count, mesh.instanceMatrix.count) : 1;
    const surfaces = Array.isArray(source) ? source : source.tree ? [null] : [];
    const first = heap.reserve(this.placements, copies * surfaces.length * placementRecord.texels);
    this.references = [];
    this.boxes = new Float32Array(copies * surfaces.length * 6);

    const [worldFromCopy, matrix, tint] = [worldFromMesh.clone(), new Matrix4(), new Color()];
    for (let copy = 0; copy < copies; copy++) {
      if (isInstanced(mesh)) {
        worldFromCopy.fromArray(mesh.instanceMatrix.array, copy * 16).premultiply(worldFromMesh);
        if (mesh.instanceColor) tint.fromBufferAttribute(mesh.instanceColor, copy);
      }
      for (const surface of surfaces) {
        matrix.copy(worldFromCopy);
        if (surface) matrix.multiply(surface.geometryFromSurface);
        if (!makeInvertible(matrix)) continue;
        const item = this.references.length;
        const address = first + item * placementRecord.texels;
        const kind = surface ? SURFACE_KINDS[surface.kind] : KIND.INSTANCE;
        const firstEmitter = item * (packed?.set.triangleCount ?? 1);
        writePlacement(heap, address, matrix, tint, { root: packed?.root ?? 0, part: this.record.address, firstEmitter });
        placeBox(this.boxes, item, kind, matrix, packed?.box);
        this.references.push(reference(kind, address));
      }
    }
  }
}
