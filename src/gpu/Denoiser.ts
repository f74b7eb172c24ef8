import { HalfFloatType, type Texture, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import denoiseFinish from '../shaders/passes/denoiseFinish.glsl';
import denoiseStart from '../shaders/passes/denoiseStart.glsl';
import denoiseStep from '../shaders/passes/denoiseStep.glsl';
import type { Film } from './Film';
import { createTarget, Pass } from './Pass';

const SPACINGS = [1, 2, 4, 8, 16];
const COLOR_TOLERANCE = 8;
/** A sample of coverage is all or nothing, so a few of them often understate their variance. */
const COVERAGE_TOLERANCE = 32;
/** Of the neighbourhood over which variance is estimated. */
const RADIUS = 2;
/** Beyond about this many samples, a lone bright pixel is more likely real than a firefly. */
const SUSPICIOUS_SAMPLES = 128;

/** Reads the film and never writes it. */
export class Denoiser {
  private readonly passes: Pass[];
  private readonly targets = [0, 1, 2].map(() => createTarget(1, 1, { type: HalfFloatType }));

  constructor(renderer: WebGLRenderer) {
    this.passes = [denoiseStart, denoiseStep, denoiseFinish].map((shader) => new Pass(renderer, shader));
  }

  /** The result holds until the next run. */
  run(film: Film): Texture {
    const [first, second, third] = this.targets;
    const colors = this.filter(film, first, second, null);
    return (film.hasNoisyCoverage ? this.filter(film, colors === first ? second : first, third, colors.texture) : colors).texture;
  }

  dispose(): void {
    for (const owner of [...this.passes, ...this.targets]) owner.dispose();
  }

  /** Filters the colours or, given the filtered `colors`, the coverage. Returns whichever of the two targets it ended in. */
  private filter(film: Film, from: WebGLRenderTarget, to: WebGLRenderTarget, colors: Texture | null): WebGLRenderTarget {
    const [start, step, finish] = this.passes;
    for (const target of [from, to]) target.setSize(film.width, film.height);
    const suspicion = 1 / (1 + (film.samples / SUSPICIOUS_SAMPLES) ** 2);
    const shared = { ...film.uniforms, guides: film.guides.texture, radius: RADIUS, suspicion, ofCoverage: colors !== null };
    start.draw(from, shared);
    for (const spacing of SPACINGS) {
      step.draw(to, { guides: shared.guides, source: from.texture, spacing, tolerance: colors ? COVERAGE_TOLERANCE : COLOR_TOLERANCE });
      [from, to] = [to, from];
    }
    finish.draw(to, { ...shared, source: from.texture, colors });
    return to;
  }
}
