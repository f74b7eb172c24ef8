import type { Camera, Material, Mesh, Scene } from 'three';
import { gpuIdle } from '../gpu/fence';
import { ExactGeometry } from '../objects/ExactGeometry';
import { Slice } from '../scene/Chore';
import { isBatched } from '../scene/geometry/Copies';
import { rangesOf } from '../scene/geometry/ranges';
import { TriangleSet } from '../scene/geometry/TriangleSet';
import { type Steps, WAITING } from '../scene/steps';
import type { Surface } from './Surface';
import { weigh } from './weigh';

const SLICE_MS = 12;
/** The trees of more than this take about a slice, while the code that builds them is cold. */
const MOST_TRIANGLES_AT_ONCE = 1024;

let slice = { frame: undefined as unknown, end: 0 };

/** One slice a frame serves all viewers. */
function hasTime(): boolean {
  const frame = document.timeline.currentTime;
  if (frame !== slice.frame) slice = { frame, end: performance.now() + SLICE_MS };
  return performance.now() < slice.end;
}

/** A tracer would build modest trees within one frame. These are begun here, and left to a worker. */
function* beginTrees(meshes: Mesh[]): Steps {
  const plain = meshes.filter((mesh) => !isBatched(mesh) && !(mesh.geometry instanceof ExactGeometry));
  const sets = plain.flatMap((mesh) => rangesOf(mesh, null).flatMap((range) => (range && range.count >= 3 ? TriangleSet.of(mesh.geometry, range.start, range.count) : [])));
  const unread = [...new Set(sets)].filter(({ triangles }) => !triangles);
  if (unread.reduce((sum, { size }) => sum + size, 0) <= MOST_TRIANGLES_AT_ONCE) return;
  for (const set of unread) Object.assign(set, { startsInBackground: true }).notice();
  // Two slices read a modest model. A large one must not keep the raster picture waiting.
  for (let i = 0; i < 2; i++) yield void new Slice().run(unread);
}

function* stepsFor(surface: Surface, dress: () => Scene, camera: Camera): Steps {
  // A resize waits for the GPU, so it comes before any work.
  yield surface.makeRoom();
  const scene = dress();
  yield;
  const meshes: Mesh[] = [];
  scene.traverseVisible((object) => (object as Mesh).isMesh && meshes.push(object as Mesh));
  yield* beginTrees(meshes);
  for (const texture of weigh(scene).images) yield surface.gl.initTexture(texture);
  const byMaterial = new Map<Material | Material[], Mesh>(meshes.filter(({ children }) => children.length === 0).map((mesh) => [mesh.material, mesh]));
  for (const mesh of byMaterial.values()) if (mesh.parent) yield void surface.gl.compile(mesh, camera, scene);
  if (!scene.environment) return;
  // The tracer reads the environment back, which would wait behind all of the above.
  let isIdle = false;
  void gpuIdle(surface.gl).then(() => (isIdle = true));
  while (!isIdle) yield WAITING;
}

/** Spreads over some frames the work that new content would otherwise cause in one: uploads, trees and raster programs. */
export class WarmUp {
  private content?: number;
  private steps?: Steps;

  constructor(private readonly surface: Surface) {}

  /** Starts again when `content` differs. Returns whether it is done. */
  advance(content: number, dress: () => Scene, camera: Camera): boolean {
    if (content !== this.content) this.steps = stepsFor(this.surface, dress, camera);
    this.content = content;
    while (this.steps && hasTime()) {
      const { done, value } = this.steps.next();
      if (done) this.steps = undefined;
      if (value === WAITING) break;
    }
    return !this.steps;
  }
}
