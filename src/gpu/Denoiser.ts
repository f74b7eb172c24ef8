import { FloatType, RGBAIntegerFormat, type Texture, UnsignedIntType, type WebGLRenderer } from 'three';
import denoiseFinish from '../shaders/passes/denoiseFinish.glsl';
import denoiseStart from '../shaders/passes/denoiseStart.glsl';
import denoiseStep from '../shaders/passes/denoiseStep.glsl';
import { DOUBTS, EVEN_SAMPLES, FIREFLY_LIMIT, leastOpenness, SPACINGS, WEIGHT_UNIT } from './denoiserShape';
import { WEIGHTS } from './denoiserWeights';
import type { Film } from './Film';
import { FINISH_WEIGHTS } from './finishWeights';
import { Pass } from './Pass';
import { createTarget } from './targets';

/** In a picture that will be enlarged, wider steps would blur the light of whole objects. */
const WIDEST_ENLARGED_SPACING = 4;

/** Reads the film and never writes it. */
export class Denoiser {
  private readonly passes: Pass[];
  private readonly weights = [...WEIGHTS, ...FINISH_WEIGHTS].map((pass) => Float32Array.from(pass, (weight) => weight * WEIGHT_UNIT));
  private readonly states = [0, 1].map(() => createTarget(1, 1, { type: UnsignedIntType, format: RGBAIntegerFormat }));
  /** The rounding of half floats would outweigh the noise of a converged picture. */
  private readonly picture = createTarget(1, 1, { type: FloatType });

  constructor(renderer: WebGLRenderer) {
    this.passes = [denoiseStart, denoiseStep, denoiseFinish].map((shader) => new Pass(renderer, shader, { ...DOUBTS, EVEN_SAMPLES, FIREFLY_LIMIT }));
  }

  /** The result holds until the next run. */
  run(film: Film): Texture {
    const { picture } = this;
    picture.setSize(film.width, film.height);
    this.passes[2].draw(picture, { ...this.filter(film), weights: this.weights.at(-1) });
    return picture.texture;
  }

  /** Runs all but the finish. Returns the uniforms of passes/denoiseResult.glsl. */
  filter(film: Film) {
    const [start, step] = this.passes;
    let [from, to] = this.states;
    for (const target of this.states) target.setSize(film.width, film.height);
    const shared = { ...film.uniforms, guides: film.guides.texture, hasNoisyCoverage: film.hasNoisyCoverage, leastOpenness: leastOpenness(film.guideSamples) };
    start.draw(from, { ...shared, matchedGuides: film.matchedGuides.texture });
    SPACINGS.forEach((spacing, i) => {
      if (film.isEnlarged && spacing > WIDEST_ENLARGED_SPACING) return;
      step.draw(to, { ...shared, source: from.texture, spacing, weights: this.weights[i] });
      [from, to] = [to, from];
    });
    return { ...shared, source: from.texture };
  }

  dispose(): void {
    for (const owner of [...this.passes, ...this.states, this.picture]) owner.dispose();
  }
}
