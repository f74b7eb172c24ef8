import type { WebGLRenderer } from 'three';
import type { Film } from '../gpu/Film';
import { clearToBlack } from '../gpu/Pass';
import { readCorner } from '../gpu/readTarget';
import { EMPTY_REFERENCE } from '../scene/trees/packNodes';
import type { Job, Sampler } from './Sampler';

/** The mean of this and one sample's alpha is about half of it, which half floats cannot hold. */
const ALPHA = 2e5;

/**
 * Adds one sample of an empty scene to a known mean, and resolves to whether the result is right. It uses the scene's own shader and
 * the film's own targets, so it compiles nothing, and also fails where those could not be allocated. The film must have no samples.
 */
export function tracesKnownPixel(renderer: WebGLRenderer, sampler: Sampler, { halves: [first, known], spare }: Film, job: Job): Promise<boolean> {
  const gl = renderer.getContext();
  // Mesa would compile the shader again for a first half that does not exist yet.
  renderer.initRenderTarget(first);
  known.scissorTest = true;
  known.scissor.set(0, 0, 1, 1);
  clearToBlack(renderer, known, ALPHA);
  const empty = { rootNode: EMPTY_REFERENCE, planes: [0, 0], backgroundIntensity: -1, environmentIntensity: 0 };
  sampler.drawSamples(spare, { ...job, sampleCount: 1, uniforms: { ...job.uniforms, ...empty, previous: known.texture, previousCount: 1 } }, [0, 0, 1, 1]);
  return readCorner(renderer, spare, 1, 1).then(([, , , alpha]) => Math.abs(alpha / ALPHA - 0.5) < 0.001 || gl.isContextLost());
}
