import { type Camera, type Scene, WebGLRenderer } from 'three';
import { PathTracer } from '../../src/core';
import { Denoiser } from '../../src/gpu/Denoiser';
import type { Film } from '../../src/gpu/Film';
import { exportFilm } from './exportFilm';
import { type Kind, randomScene } from './scenes';

const renderer = new WebGLRenderer();
const tracer = new PathTracer(renderer, { noiseTarget: 0 });
let lastFilm: Film;
Denoiser.prototype.run = (film) => (lastFilm = film).halves[0].texture;

/** What the denoiser is given at each of the rising `counts` of samples. */
export async function exportFilms({ scene, camera }: { scene: Scene; camera: Camera }, size: number, counts: number[], seed: number) {
  renderer.setSize(size, size);
  const films = [];
  for (const samples of counts) {
    tracer.set({ samples, seed });
    await tracer.render(scene, camera);
    films.push(exportFilm(renderer, lastFilm));
  }
  return films;
}

/** Films of a random scene, and last an independent one of `truthSamples`. Some are seen through a wide lens. */
export async function renderScene(index: number, kind: Kind, size: number, counts: number[], truthSamples: number) {
  const subject = randomScene(index, kind, size);
  tracer.set({ depthOfField: kind === 'rich' && index % 8 === 7 && { fStop: 0.12, focusDistance: 3.5 + (index % 3) } });
  return [...(await exportFilms(subject, size, counts, 2 * index)), ...(await exportFilms(subject, size, [truthSamples], 2 * index + 1))];
}
