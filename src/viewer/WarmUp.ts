import type { Camera, Material, Mesh, Scene } from 'three';
import { gpuIdle } from '../gpu/fence';
import { engine } from '../react/control/LazyModule';
import { type Steps, WAITING } from '../scene/steps';
import type { Surface } from './Surface';
import { weigh } from './weigh';

const SLICE_MS = 12;

let slice = { frame: undefined as unknown, end: 0 };

/** One slice a frame serves all viewers. */
function hasTime(): boolean {
  const frame = document.timeline.currentTime;
  if (frame !== slice.frame) slice = { frame, end: performance.now() + SLICE_MS };
  return performance.now() < slice.end;
}

function* stepsFor(surface: Surface, dress: () => Scene, camera: Camera): Steps {
  // A resize waits for the GPU, so it comes before any work.
  yield surface.makeRoom();
  const scene = dress();
  yield;
  const meshes: Mesh[] = [];
  scene.traverseVisible((object) => (object as Mesh).isMesh && meshes.push(object as Mesh));
  if (engine.value) yield* engine.value.beginTrees(meshes);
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
