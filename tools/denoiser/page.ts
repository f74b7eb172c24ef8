import { WebGLRenderer } from 'three';
import { PathTracer } from '../../src/core';
import { Denoiser } from '../../src/gpu/Denoiser';
import type { Film } from '../../src/gpu/Film';
import { exportEvidence, exportFilm } from './exportFilm';
import { type Kind, randomScene } from './scenes';

const renderer = new WebGLRenderer();
const tracer = new PathTracer(renderer, { noiseTarget: 0 });
const denoiser = new Denoiser(renderer);
let lastFilm: Film;
Denoiser.prototype.run = (film) => (lastFilm = film).halves[0].texture;

/** Renders a random scene once for each list of rising counts, independently, and gives what `read` makes of the film at each count. */
async function renderRuns<Read>(index: number, kind: Kind, size: number, lists: number[][], read: () => Read): Promise<Read[][]> {
  const { scene, camera } = randomScene(index, kind, size);
  renderer.setSize(size, size);
  const runs = lists.map((): Read[] => []);
  for (const [run, counts] of lists.entries()) {
    for (const samples of counts) {
      tracer.set({ samples, seed: 2 * index + run });
      await tracer.render(scene, camera);
      runs[run].push(read());
    }
  }
  return runs;
}

/** Films at each of `counts`, and last an independent one of `truthSamples`. Some are seen through a wide lens. */
export async function renderForSteps(index: number, kind: Kind, size: number, counts: number[], truthSamples: number) {
  tracer.set({ depthOfField: kind === 'rich' && index % 8 === 7 && { fStop: 0.12, focusDistance: 3.5 + (index % 3) } });
  return (await renderRuns(index, kind, size, [counts, [truthSamples]], () => exportFilm(renderer, lastFilm))).flat();
}

export const renderForFinish = (index: number, kind: Kind, size: number, counts: number[]) =>
  renderRuns(index, kind, size, [counts, counts], () => exportEvidence(renderer, lastFilm, denoiser));
