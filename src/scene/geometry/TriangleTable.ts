import type { Slice } from '../Chore';
import type { Heap } from '../Heap';
import { PackedTriangles } from './PackedTriangles';
import type { Part } from './Part';
import { TriangleSet } from './TriangleSet';

/**
 * Triangles kept in world space save rays the step into an instance, but must be written again when their mesh moves.
 * So only small meshes are, up to a total. A scene beyond that total has instances anyway, and there they must be smaller still.
 */
const MOST_OWNED = 200_000;
const MOST_OWNED_A_PART = { smallScene: 20_000, largeScene: 2_000 };

/** Decides where each part's triangles are kept, and frees them when no part uses them. */
export class TriangleTable {
  private readonly shared = new Map<TriangleSet, { packed: PackedTriangles; users: number }>();
  /** Freed only after a round's new parts have their triangles, so that replacing a mesh need not pack its geometry again. */
  private readonly mayBeUnused = new Set<TriangleSet>();
  private ownedSize = 0;

  constructor(private readonly heap: Heap) {}

  /** Gives triangles to the parts that lack them. */
  assign(parts: Part[]): void {
    const total = parts.reduce((sum, { source }) => sum + (source instanceof TriangleSet ? source.size : 0), 0);
    const mostOwned = total > MOST_OWNED ? MOST_OWNED_A_PART.largeScene : MOST_OWNED_A_PART.smallScene;
    for (const part of parts) {
      if (part.packed?.owner && !part.canOwnTriangles) this.release(part);
      if (part.source instanceof TriangleSet) part.packed ??= this.trianglesFor(part, part.source, mostOwned);
    }
    for (const set of this.mayBeUnused) {
      const { packed, users } = this.shared.get(set)!;
      if (users > 0) continue;
      packed.release();
      this.shared.delete(set);
    }
    this.mayBeUnused.clear();
  }

  /** Reads, builds and packs the parts' triangles. Returns whether that is finished. */
  prepare(parts: Part[], slice: Slice): boolean {
    const packs = new Set<PackedTriangles>();
    const sets = new Set<TriangleSet>();
    for (const { packed } of parts) if (packed) packs.add(packed);
    for (const { set } of packs) sets.add(set);
    for (const set of sets) set.notice();
    if (!slice.run(sets)) return false;
    let texels = 0;
    for (const { texelsWanted } of packs) texels += texelsWanted;
    if (texels > 0) this.heap.makeRoom(texels);
    return slice.run(packs);
  }

  release(part: Part): void {
    const { packed } = part;
    if (!packed) return;
    part.packed = null;
    if (packed.owner) this.ownedSize -= packed.set.size;
    if (packed.owner || packed.pose) return packed.release();
    this.shared.get(packed.set)!.users--;
    this.mayBeUnused.add(packed.set);
  }

  private trianglesFor(part: Part, set: TriangleSet, mostOwned: number): PackedTriangles {
    if (part.canOwnTriangles && set.size <= mostOwned && this.ownedSize + set.size <= MOST_OWNED) {
      this.ownedSize += set.size;
      return new PackedTriangles(this.heap, set, part.pose, part);
    }
    if (part.pose) return new PackedTriangles(this.heap, set, part.pose);
    const entry = this.shared.get(set) ?? { packed: new PackedTriangles(this.heap, set), users: 0 };
    this.shared.set(set, entry);
    entry.users++;
    return entry.packed;
  }
}
