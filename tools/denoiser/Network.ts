import { SPACINGS, WEIGHT_UNIT } from '../../src/gpu/denoiserShape';
import { WEIGHTS as STORED } from '../../src/gpu/denoiserWeights';
import { emptyState, type ExportedFilm, partsOf, type State } from './film';
import { Step, STEP_WEIGHTS } from './Step';

export const WEIGHTS = SPACINGS.length * STEP_WEIGHTS;

export const shippedWeights = () => Float32Array.from(STORED.flat(), (weight) => weight * WEIGHT_UNIT);

export const partFor = (all: Float32Array, step: number) => all.subarray(step * STEP_WEIGHTS, (step + 1) * STEP_WEIGHTS);

/** The whole filter, for pictures of one size. */
export class Network {
  private readonly steps: Step[];

  constructor(size: number) {
    this.steps = SPACINGS.map((spacing) => new Step(size, spacing));
  }

  /** Red, green, blue and transparency. */
  forward(film: ExportedFilm, start: State, weights: Float32Array): Float32Array {
    const { light } = this.steps.reduce((state, step, i) => step.forward(film, state, partFor(weights, i)), start);
    return modulate(light, film);
  }

  /** Adds the gradient by the weights to `gradient`, given that by the last picture. */
  backward(film: ExportedFilm, byPicture: Float32Array, weights: Float32Array, gradient: Float32Array): void {
    const last = { ...emptyState(film.size ** 2), light: modulate(byPicture, film) };
    this.steps.reduceRight((by, step, i) => step.backward(by, partFor(weights, i), partFor(gradient, i), i > 0), last);
  }
}

function modulate(light: Float32Array, film: ExportedFilm): Float32Array {
  const { albedo } = partsOf(film);
  return light.map((value, i) => (i % 4 < 3 ? value * albedo[i] : value));
}
