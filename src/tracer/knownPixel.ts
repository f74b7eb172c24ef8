import type { WebGLRenderer } from 'three';
import type { Film } from '../gpu/Film';
import { clearToBlack } from '../gpu/targets';
import { readCorner } from '../gpu/readTarget';
import type { Job, Sampler } from './Sampler';

/** Half floats cannot hold its mean with a covered pixel. */
const ALPHA = 2e5;

/**
 * Adds one sample of the known triangle to a known mean, and resolves to whether the result is right. It uses the scene's own shader and
 * the film's own targets, so it compiles nothing, and also fails where those could not be allocated. The film must have no samples.
 */
export function tracesKnownPixel(renderer: WebGLRenderer, sampler: Sampler, { halves: [first, known], spare }: Film, job: Job): Promise<boolean> {
  const gl = renderer.getContext();
  // Mesa would compile the shader again for a first half that does not exist yet.
  renderer.initRenderTarget(first);
  known.scissorTest = true;
  known.scissor.set(0, 0, 1, 1);
  clearToBlack(renderer, known, ALPHA);
  sampler.drawKnownTriangle(spare, { ...job, uniforms: { ...job.uniforms, previous: known.texture, previousCount: 1 } });
  return readCorner(renderer, spare, 1, 1).then(([, , , alpha]) => Math.abs(alpha - (ALPHA + 1) / 2) < 0.1 || gl.isContextLost());
}
