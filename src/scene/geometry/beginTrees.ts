import type { Mesh } from 'three';
import { ExactGeometry } from '../../objects/ExactGeometry';
import { Slice } from '../Chore';
import type { Steps } from '../steps';
import { isBatched } from './Copies';
import { rangesOf } from './ranges';
import { TriangleSet } from './TriangleSet';

/** The trees of more than this take about a slice, while the code that builds them is cold. */
const MOST_TRIANGLES_AT_ONCE = 1024;

/** A tracer would build modest trees within one frame. These are begun here, and left to a worker. */
export function* beginTrees(meshes: Mesh[]): Steps {
  const plain = meshes.filter((mesh) => !isBatched(mesh) && !(mesh.geometry instanceof ExactGeometry));
  const sets = plain.flatMap((mesh) => rangesOf(mesh, null).flatMap((range) => (range && range.count >= 3 ? TriangleSet.of(mesh.geometry, range.start, range.count) : [])));
  const unread = [...new Set(sets)].filter(({ triangles }) => !triangles);
  if (unread.reduce((sum, { size }) => sum + size, 0) <= MOST_TRIANGLES_AT_ONCE) return;
  for (const set of unread) Object.assign(set, { startsInBackground: true }).notice();
  // Two slices read a modest model. A large one must not keep the raster picture waiting.
  for (let i = 0; i < 2; i++) yield void new Slice().run(unread);
}
