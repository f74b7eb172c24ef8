import { FloatType, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import type { Pass } from '../gpu/Pass';
import { createTarget } from '../gpu/targets';
import { takeTarget } from '../gpu/readTarget';
import { SceneProgram } from '../gpu/SceneProgram';
import type { Defines, ShaderModule } from '../shaders/assemble';

/** The mean work of tracing the current view. */
export interface Cost {
  /** Camera, scattered and shadow rays for one sample of one pixel. */
  raysPerPath: number;
  /** Visits to nodes of the trees, each of which tests four boxes. */
  nodesPerRay: number;
  trianglesPerRay: number;
  /** Tests of exact shapes, and steps into instances. */
  shapesPerRay: number;
}

/** The view is covered by this many paths each way. */
const SIDE = 128;

/** Draws once with the counting version of the trace pass. `defines` is asked again after compiling, since the scene may have moved on. */
export async function measureCost(
  renderer: WebGLRenderer, shader: ShaderModule, defines: () => Defines, draw: (pass: Pass, target: WebGLRenderTarget) => void,
): Promise<Cost> {
  const program = new SceneProgram(renderer, shader);
  const target = createTarget(SIDE, SIDE, { type: FloatType });
  try {
    while (program.request({ ...defines(), HAS_COUNTERS: 1 })) await program.compiled;
    draw(program.pass!, target);
    const totals = [0, 0, 0, 0];
    (await takeTarget(renderer, target)).forEach((count, i) => (totals[i % 4] += count));
    const [nodesPerRay, trianglesPerRay, shapesPerRay] = totals.slice(1).map((total) => total / Math.max(totals[0], 1));
    return { raysPerPath: totals[0] / SIDE ** 2, nodesPerRay, trianglesPerRay, shapesPerRay };
  } finally {
    program.dispose();
    target.dispose();
  }
}
