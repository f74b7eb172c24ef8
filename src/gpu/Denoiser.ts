import { HalfFloatType, type Texture, type WebGLRenderer } from 'three';
import denoiseFinish from '../shaders/passes/denoiseFinish.glsl';
import denoiseStart from '../shaders/passes/denoiseStart.glsl';
import denoiseStep from '../shaders/passes/denoiseStep.glsl';
import type { Film } from './Film';
import { createTarget, Pass } from './Pass';

const SPACINGS = [1, 2, 4, 8, 16];
/** Of the neighbourhood over which variance is estimated. */
const RADIUS = 2;
/** Beyond about this many samples, a lone bright pixel is more likely real than a firefly. */
const SUSPICIOUS_SAMPLES = 128;

/** Reads the film and never writes it. */
export class Denoiser {
  private readonly passes: Pass[];
  private readonly targets = [0, 1].map(() => createTarget(1, 1, { type: HalfFloatType }));

  constructor(renderer: WebGLRenderer) {
    this.passes = [denoiseStart, denoiseStep, denoiseFinish].map((shader) => new Pass(renderer, shader));
  }

  /** The result holds until the next run. */
  run(film: Film): Texture {
    const [start, step, finish] = this.passes;
    let [from, to] = this.targets;
    for (const target of this.targets) target.setSize(film.width, film.height);
    const shared = { ...film.uniforms, guides: film.guides.texture, radius: RADIUS, suspicion: 1 / (1 + (film.samples / SUSPICIOUS_SAMPLES) ** 2) };
    start.draw(from, shared);
    for (const spacing of SPACINGS) {
      step.draw(to, { guides: shared.guides, source: from.texture, spacing });
      [from, to] = [to, from];
    }
    finish.draw(to, { ...shared, source: from.texture });
    return to.texture;
  }

  dispose(): void {
    for (const owner of [...this.passes, ...this.targets]) owner.dispose();
  }
}
