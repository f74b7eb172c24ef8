import type { Material, Mesh, Object3D, Vector3 } from 'three';
import type { ExactGeometry } from '../../objects/ExactGeometry';
import type { Slice } from '../Chore';
import type { Heap } from '../Heap';
import type { MaterialTable } from '../materials/MaterialTable';
import { isTraceable } from '../materials/physical';
import { Snapshot } from '../Snapshot';
import type { Warn } from '../warnings';
import { Copies, isBatched, isInstanced } from './Copies';
import { noteMesh } from './noteMesh';
import { Part, type Source } from './Part';
import { isFiniteMatrix } from './placements';
import { hasPose, Pose } from './pose/Pose';
import { type Range, rangesOf } from './ranges';
import { TriangleSet } from './TriangleSet';
import { TriangleTable } from './TriangleTable';

interface Entry {
  copies: Copies | null;
  /** One for each of the mesh's ranges. */
  parts: (Part | undefined)[];
}

/** A viewer lists the app's scene among the root's children without becoming its parent. */
function isUnder(object: Object3D, root: Object3D): boolean {
  return object === root || (object.parent ? isUnder(object.parent, root) : root.children.includes(object));
}

function sourceOf({ geometry, material }: Mesh, { start, count }: Range, posed: boolean, old: Source | undefined): Source {
  const { surfaces } = geometry as Partial<ExactGeometry>;
  if (surfaces?.length && !Array.isArray(material) && !posed) return surfaces;
  const same = old instanceof TriangleSet && old.geometry === geometry && old.start === start && old.count === count;
  return same ? old : TriangleSet.of(geometry, start, count);
}

/** Keeps a part for each drawn range of each mesh. Those of a hidden mesh wait, so that showing it costs nothing. */
export class PartTable {
  /** The parts now shown. */
  shown: Part[] = [];
  private readonly triangles: TriangleTable;
  private readonly entries = new Map<Mesh, Entry>();
  private readonly watched = new Snapshot();
  private hidden: Mesh[] = [];
  private poses: Pose[] = [];

  constructor(private readonly heap: Heap, private readonly materials: MaterialTable, private readonly warn: Warn) {
    this.triangles = new TriangleTable(heap);
  }

  /** Whether `collect` and `prepare` may have anything new to find. It is one flat pass, since most frames end here. */
  notice(meshes: Mesh[], root: Object3D): boolean {
    const { watched } = this;
    for (const mesh of meshes) {
      noteMesh(watched, mesh);
      if (isInstanced(mesh) || isBatched(mesh)) this.noticeCopies(mesh, this.entryOf(mesh).copies!);
    }
    const posed = this.poses.filter((pose) => pose.notice()).length > 0;
    return watched.changed() || posed || !this.hidden.every((mesh) => isUnder(mesh, root));
  }

  /** Matches the parts to the meshes that `root` shows, once they have been noticed. */
  collect(meshes: Mesh[], root: Object3D): void {
    this.shown = [];
    this.hidden = [];
    this.poses = [];
    for (const mesh of meshes) this.collectMesh(mesh);
    if (this.entries.size > meshes.length) {
      const shown = new Set(meshes);
      for (const [mesh, { parts }] of this.entries) {
        if (shown.has(mesh)) continue;
        if (isUnder(mesh, root)) {
          this.hidden.push(mesh);
          for (const part of parts) this.keep(part);
        } else {
          for (const part of parts) this.release(part);
          this.entries.delete(mesh);
        }
      }
    }
    this.triangles.assign(this.shown);
  }

  /** Packs and places the shown parts, measured from `origin`. Returns whether that is finished. */
  prepare(origin: Vector3, slice: Slice): boolean {
    const { shown, warn } = this;
    for (const part of shown) part.notice(origin);
    if (!this.triangles.prepare(shown, slice)) return false;
    for (const { mesh, packed, pose } of shown) {
      const broken = packed?.set.broken;
      if (broken) warn('bad-geometry', mesh, `has ${broken} triangles with an index out of range or a position that is not finite. They are left out.`);
      if (pose?.hasUnreadableMap) warn('unreadable-texture', mesh, 'is traced without its displacementMap, whose pixels cannot be read.');
    }
    return slice.run(shown);
  }

  private entryOf(mesh: Mesh): Entry {
    let entry = this.entries.get(mesh);
    if (!entry) this.entries.set(mesh, (entry = { copies: isInstanced(mesh) || isBatched(mesh) ? new Copies(mesh) : null, parts: [] }));
    return entry;
  }

  private collectMesh(mesh: Mesh): void {
    const { copies, parts } = this.entryOf(mesh);
    if (!isFiniteMatrix(mesh.matrixWorld)) return this.warn('bad-transform', mesh, 'is left out: its transform is not finite.');

    const ranges = rangesOf(mesh, copies);
    while (parts.length > ranges.length) this.release(parts.pop());
    ranges.forEach((range, slot) => {
      if (!range) parts[slot] = void this.release(parts[slot]);
      else if (range.count >= 3 && this.isDrawn(mesh, range.material)) this.shown.push((parts[slot] = this.partFor(mesh, copies, range, parts[slot])));
      else this.keep(parts[slot]);
    });
  }

  private noticeCopies(mesh: Mesh, copies: Copies): void {
    const { version } = copies;
    copies.notice();
    this.watched.number(copies.version);
    if (isBatched(mesh)) for (const range of rangesOf(mesh, copies)) this.watched.number(range?.start ?? 0).number(range?.count ?? 0);
    if (isInstanced(mesh) && mesh.morphTexture) this.warn('unsupported-instancing', mesh, "is traced without its instances' own morph weights.");
    if (copies.version !== version && isBatched(mesh) && copies.hasAlpha) this.warn('unsupported-instancing', mesh, "is traced without its instances' own alpha.");
  }

  private isDrawn(mesh: Mesh, material: Material | undefined): boolean {
    if (!material?.visible || !material.colorWrite) return false;
    if (isTraceable(material)) return true;
    this.warn('unsupported-material', mesh, `is left out: a ${material.type} cannot be traced.`);
    return false;
  }

  private partFor(mesh: Mesh, copies: Copies | null, range: Range, old: Part | undefined): Part {
    const material = range.material!;
    const traced = this.materials.use(material);
    if (traced.untraced.length > 0) this.warn('unsupported-property', mesh, `is traced without its material's ${traced.untraced.join(', ')}.`);

    const posed = hasPose(mesh, material);
    const source = sourceOf(mesh, range, posed, old?.source);
    let part = old;
    if (part?.source !== source || posed !== (part.pose !== null)) {
      this.release(old);
      part = new Part(this.heap, mesh, source, traced, copies, posed ? new Pose(mesh, material) : null);
    }
    part.material = traced;
    part.ids = range.ids;
    part.pose?.notice(material);
    if (part.pose) this.poses.push(part.pose);
    return part;
  }

  private keep(part: Part | undefined): void {
    if (part) this.materials.keep(part.material);
  }

  private release(part: Part | undefined): void {
    if (!part) return;
    this.triangles.release(part);
    part.release();
  }
}
