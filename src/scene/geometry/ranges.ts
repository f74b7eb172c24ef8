import type { Material, Mesh } from 'three';
import { type Copies, isBatched } from './Copies';

/** A run of a geometry's index, or of its vertices if it has none, and what it is drawn with. */
export interface Range {
  start: number;
  count: number;
  material: Material | undefined;
  /** The instances of a batch that draw it. */
  ids?: number[];
}

/** What raster would draw of a mesh. A range keeps its place in the list from frame to frame, so there may be gaps. */
export function rangesOf(mesh: Mesh, copies: Copies | null): (Range | undefined)[] {
  const { geometry, material } = mesh;
  if (!geometry.attributes.position) return [];
  if (isBatched(mesh)) {
    return Array.from(copies!.byGeometry, (ids, id) => {
      const range = ids && mesh.getGeometryRangeAt(id);
      return range ? { start: range.start, count: range.count, material: mesh.material, ids } : undefined;
    });
  }
  const { drawRange } = geometry;
  const limit = Math.min(drawRange.start + drawRange.count, (geometry.index ?? geometry.attributes.position).count);
  const clipped = (from: number, count: number, material: Material | undefined): Range => {
    const start = Math.max(from, drawRange.start, 0);
    return { start, count: Math.min(from + count, limit) - start, material };
  };
  if (!Array.isArray(material)) return [clipped(0, Infinity, material)];
  return geometry.groups.map(({ start, count, materialIndex = 0 }) => clipped(start, count, material[materialIndex]));
}
