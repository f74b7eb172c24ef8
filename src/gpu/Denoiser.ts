import { FloatType, RGBAIntegerFormat, type Texture, UnsignedIntType, type WebGLRenderer } from 'three';
import denoiseFinish from '../shaders/passes/denoiseFinish.glsl';
import denoiseStart from '../shaders/passes/denoiseStart.glsl';
import denoiseStep from '../shaders/passes/denoiseStep.glsl';
import { DOUBTS, FIREFLY_LIMIT, leastOpenness, SPACINGS, WEIGHT_UNIT } from './denoiserShape';
import { WEIGHTS } from './denoiserWeights';
import type { Film } from './Film';
import { Pass } from './Pass';
import { createTarget } from './targets';

/** In a picture that will be enlarged, wider steps would blur the light of whole objects. */
const WIDEST_ENLARGED_SPACING = 4;

/** Reads the film and never writes it. */
export class Denoiser {
  private readonly passes: Pass[];
  private readonly weights = WEIGHTS.map((step) => Float32Array.from(step, (weight) => weight * WEIGHT_UNIT));
  private readonly states = [0, 1].map(() => createTarget(1, 1, { type: UnsignedIntType, format: RGBAIntegerFormat }));
  /** The rounding of half floats would outweigh the noise of a converged picture. */
  private readonly picture = createTarget(1, 1, { type: FloatType });

  constructor(renderer: WebGLRenderer) {
    this.passes = [denoiseStart, denoiseStep, denoiseFinish].map((shader) => new Pass(renderer, shader, { ...DOUBTS, FIREFLY_LIMIT }));
  }

  /** The result holds until the next run. */
  run(film: Film): Texture {
    const { passes: [start, step, finish], picture } = this;
    let [from, to] = this.states;
    for (const target of [from, to, picture]) target.setSize(film.width, film.height);
    const shared = { ...film.uniforms, guides: film.guides.texture, hasNoisyCoverage: film.hasNoisyCoverage, leastOpenness: leastOpenness(film.guideSamples) };
    start.draw(from, { ...shared, matchedGuides: film.matchedGuides.texture });
    SPACINGS.forEach((spacing, i) => {
      if (film.isEnlarged && spacing > WIDEST_ENLARGED_SPACING) return;
      step.draw(to, { ...shared, source: from.texture, spacing, weights: this.weights[i] });
      [from, to] = [to, from];
    });
    finish.draw(picture, { ...shared, source: from.texture });
    return picture.texture;
  }

  dispose(): void {
    for (const owner of [...this.passes, ...this.states, this.picture]) owner.dispose();
  }
}
