import { FloatType, type WebGLRenderer } from 'three';
import { leastOpenness } from '../../src/gpu/denoiserShape';
import type { Film } from '../../src/gpu/Film';
import { Pass } from '../../src/gpu/Pass';
import { createTarget } from '../../src/gpu/targets';
import { readTargetNow } from '../../src/gpu/readTarget';
import exportShader from './export.glsl';
import type { ExportedFilm } from './film';

const PARTS = 6;

/** `film` is square and evenly sampled. */
export function exportFilm(renderer: WebGLRenderer, { width: size, samples, hasNoisyCoverage, uniforms, guides, guideSamples, matchedGuides }: Film): ExportedFilm {
  const [pass, target] = [new Pass(renderer, exportShader), createTarget(size, PARTS * size, { type: FloatType })];
  pass.draw(target, { ...uniforms, guides: guides.texture, matchedGuides: matchedGuides.texture, leastOpenness: leastOpenness(guideSamples) });
  const parts = readTargetNow(renderer, target);
  for (const owner of [pass, target]) owner.dispose();
  return { size, samples, hasNoisyCoverage, parts };
}
