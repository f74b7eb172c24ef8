import type { Material, Mesh, Object3D, Vector3 } from 'three';
import type { ExactGeometry } from '../../objects/ExactGeometry';
import type { Heap } from '../Heap';
import type { MaterialTable } from '../materials/MaterialTable';
import { isTraceable } from '../materials/physical';
import type { Warn } from '../warnings';
import { PackedTriangles } from './PackedTriangles';
import { Part, type Source } from './Part';
import { isFiniteMatrix } from './placements';
import { TriangleSet } from './TriangleSet';

/**
 * Triangles kept in world space save rays the step into an instance, but must be written again when their mesh moves.
 * So only small meshes are, up to a total.
 */
const MOST_OWNED_A_PART = 20_000;
const MOST_OWNED = 200_000;

function isUnder(object: Object3D | null, root: Object3D): boolean {
  return object !== null && (object === root || isUnder(object.parent, root));
}

/** Keeps a part for each drawn range of each mesh. Those of a hidden mesh wait, so that showing it costs nothing. */
export class PartTable {
  /** The parts now shown. */
  shown: Part[] = [];
  private readonly partsByMesh = new Map<Mesh, Part[]>();
  private readonly shared = new Map<TriangleSet, PackedTriangles>();
  private readonly owners = new Set<Part>();
  private ownedTriangles = 0;
  private released = false;

  constructor(private readonly heap: Heap, private readonly materials: MaterialTable, private readonly warn: Warn) {}

  /** Matches the parts to the meshes that `root` shows. */
  collect(meshes: Mesh[], root: Object3D): void {
    this.shown = [];
    for (const mesh of meshes) this.collectMesh(mesh);
    if (this.partsByMesh.size > meshes.length) {
      const shown = new Set(meshes);
      for (const [mesh, parts] of this.partsByMesh) {
        if (shown.has(mesh)) continue;
        if (isUnder(mesh, root)) parts.forEach((part) => part && this.materials.keep(part.material));
        else this.forget(mesh, parts);
      }
    }
    if (this.released) this.releaseUnshared();
  }

  /** Returns whether the part moved. */
  place(part: Part, origin: Vector3): boolean {
    const { source } = part;
    if (Array.isArray(source) || (this.owners.has(part) && part.canOwnTriangles)) return part.place(origin, null);
    let packed = this.shared.get(source);
    if (!packed) this.shared.set(source, (packed = new PackedTriangles(this.heap, source)));
    if (packed.version !== source.version) packed.pack();
    return part.place(origin, packed);
  }

  private collectMesh(mesh: Mesh): void {
    let parts = this.partsByMesh.get(mesh);
    if (!parts) this.partsByMesh.set(mesh, (parts = []));
    const { geometry, material } = mesh;
    if (!geometry.attributes.position) return;
    if (!isFiniteMatrix(mesh.matrixWorld)) return this.warn('bad-transform', mesh, 'is left out: its transform is not finite.');
    if (!Array.isArray(material)) {
      this.collectRange(mesh, parts, 0, material, 0, Infinity);
      return this.trim(parts, 1);
    }
    geometry.groups.forEach(({ start, count, materialIndex = 0 }, i) => this.collectRange(mesh, parts, i, material[materialIndex], start, count));
    this.trim(parts, geometry.groups.length);
  }

  private collectRange(mesh: Mesh, parts: Part[], slot: number, material: Material | undefined, groupStart: number, groupCount: number): void {
    let part: Part | undefined = parts[slot];
    if (!material?.visible || !material.colorWrite) return;
    if (!isTraceable(material)) return this.warn('unsupported-material', mesh, `is left out: a ${material.type} cannot be traced.`);

    const { geometry } = mesh;
    const { drawRange } = geometry;
    const start = Math.max(groupStart, drawRange.start);
    const end = Math.min(groupStart + groupCount, drawRange.start + drawRange.count, (geometry.index ?? geometry.attributes.position).count);
    if (!(end - start >= 3)) return;

    const { surfaces } = geometry as Partial<ExactGeometry>;
    const old = part?.source;
    let source: Source;
    if (surfaces?.length && !Array.isArray(mesh.material)) {
      source = surfaces;
    } else {
      const same = old instanceof TriangleSet && old.geometry === geometry && old.start === start && old.count === end - start;
      source = same ? old : TriangleSet.of(geometry, start, end - start);
      source.refresh();
      if (source.broken > 0) this.warn('bad-geometry', mesh, `has ${source.broken} triangles with an index out of range or a position that is not finite. They are left out.`);
    }

    const traced = this.materials.use(material);
    if (traced.untraced.length > 0) this.warn('unsupported-property', mesh, `is traced without its material's ${traced.untraced.join(', ')}.`);
    if (!part || source !== old) {
      this.release(part);
      parts[slot] = part = new Part(this.heap, mesh, source, traced);
      const triangles = ownedCount(part);
      if (part.canOwnTriangles && triangles <= MOST_OWNED_A_PART && this.ownedTriangles + triangles <= MOST_OWNED) {
        this.owners.add(part);
        this.ownedTriangles += triangles;
      }
    }
    part.material = traced;
    this.shown.push(part);
  }

  private trim(parts: Part[], length: number): void {
    while (parts.length > length) this.release(parts.pop());
  }

  private forget(mesh: Mesh, parts: Part[]): void {
    this.trim(parts, 0);
    this.partsByMesh.delete(mesh);
  }

  private release(part: Part | undefined): void {
    if (!part) return;
    if (this.owners.delete(part)) this.ownedTriangles -= ownedCount(part);
    part.release();
    this.released = true;
  }

  private releaseUnshared(): void {
    const inUse = new Set([...this.partsByMesh.values()].flat().map((part) => part?.source));
    for (const [set, packed] of this.shared) {
      if (inUse.has(set)) continue;
      this.heap.release(packed.block);
      this.shared.delete(set);
    }
    this.released = false;
  }
}

const ownedCount = ({ source }: Part) => (Array.isArray(source) ? 0 : Math.floor(source.count / 3));
