import { FloatType, type WebGLRenderer } from 'three';
import type { Denoiser } from '../../src/gpu/Denoiser';
import { leastOpenness } from '../../src/gpu/denoiserShape';
import type { Film } from '../../src/gpu/Film';
import { Pass } from '../../src/gpu/Pass';
import { createTarget } from '../../src/gpu/targets';
import { readTargetNow } from '../../src/gpu/readTarget';
import type { ShaderModule } from '../../src/shaders/assemble';
import filmShader from './export.glsl';
import type { ExportedFilm } from './film';
import evidenceShader from './finish/export.glsl';
import type { Evidence } from './finish/Trust';

/** The `count` square pictures that `shader` draws one above the other. */
function drawParts(renderer: WebGLRenderer, shader: ShaderModule, size: number, count: number, uniforms: Record<string, unknown>): Float32Array {
  const [pass, target] = [new Pass(renderer, shader), createTarget(size, count * size, { type: FloatType })];
  pass.draw(target, uniforms);
  const parts = readTargetNow(renderer, target);
  for (const owner of [pass, target]) owner.dispose();
  return parts;
}

/** `film` is square and evenly sampled. */
export function exportFilm(renderer: WebGLRenderer, { width: size, samples, hasNoisyCoverage, uniforms, guides, guideSamples, matchedGuides }: Film): ExportedFilm {
  const parts = drawParts(renderer, filmShader, size, 6, { ...uniforms, guides: guides.texture, matchedGuides: matchedGuides.texture, leastOpenness: leastOpenness(guideSamples) });
  return { size, samples, hasNoisyCoverage, parts };
}

/** With a lone sample, only the two pictures mean anything. */
export function exportEvidence(renderer: WebGLRenderer, film: Film, denoiser: Denoiser): Evidence {
  return { size: film.width, samples: film.samples, parts: drawParts(renderer, evidenceShader, film.width, 8, denoiser.filter(film)) };
}
