import { SPACINGS, WEIGHT_UNIT } from '../../src/gpu/denoiserShape';
import { WEIGHTS as STORED } from '../../src/gpu/denoiserWeights';
import { FILM_CHANNELS, STATE_CHANNELS } from './film';
import { backwardKernel, type Buffers, forwardKernel, type Kernel } from './kernel';
import { Layout } from './Layout';
import { STEP_WEIGHTS, stepFormula } from './step';

export const WEIGHTS = SPACINGS.length * STEP_WEIGHTS;

export const shippedWeights = () => Float32Array.from(STORED.flat(), (weight) => weight * WEIGHT_UNIT);

export const partFor = (all: Float32Array, step: number) => all.subarray(step * STEP_WEIGHTS, (step + 1) * STEP_WEIGHTS);

const FLOATS_A_PAGE = 2 ** 14;
const LANES = 4;

/** The whole filter, for pictures of one size. Pictures go in and out as planes. */
export class Network {
  private readonly layout: Layout;
  private readonly memory: WebAssembly.Memory;
  private readonly floats: Float32Array;
  private readonly steps: Buffers[];
  private readonly forwardStep: Kernel;
  private backwardStep: Kernel | undefined;
  private albedo: Float32Array = new Float32Array(0);

  constructor(size: number) {
    const { plane } = (this.layout = new Layout(size));
    let end = FILM_CHANNELS * plane;
    const take = (count: number, floats: number) => Array.from({ length: count }, () => (end += floats) - floats);
    const [states, weights] = [take(SPACINGS.length + 1, STATE_CHANNELS * plane), take(SPACINGS.length, STEP_WEIGHTS + 1)];
    const [byStates, byWeights] = [take(SPACINGS.length + 1, STATE_CHANNELS * plane), take(SPACINGS.length, LANES * STEP_WEIGHTS)];
    this.steps = SPACINGS.map((_, i) => ({
      film: 0, input: states[i], output: states[i + 1], weights: weights[i], 'by.input': byStates[i], 'by.output': byStates[i + 1], 'by.weights': byWeights[i],
    }));
    this.memory = new WebAssembly.Memory({ initial: Math.ceil(end / FLOATS_A_PAGE) });
    this.floats = new Float32Array(this.memory.buffer);
    this.forwardStep = forwardKernel(stepFormula(), this.layout, this.memory);
  }

  /** Takes what `inputOf` gives. Returns red, green, blue and transparency. */
  forward(input: Float32Array, weights: Float32Array): Float32Array {
    const { layout, floats, steps } = this;
    this.albedo = input.subarray(layout.size ** 2, 4 * layout.size ** 2);
    layout.write(floats, 0, input);
    SPACINGS.forEach((spacing, i) => {
      floats.set([...partFor(weights, i), spacing], steps[i].weights);
      this.forwardStep(steps[i], spacing);
    });
    return this.modulate(layout.read(floats, steps.at(-1)!.output, 4));
  }

  /** The gradient by the weights, given that by the last picture. */
  backward(byPicture: Float32Array): Float32Array {
    const { layout, floats, steps } = this;
    this.backwardStep ??= backwardKernel(stepFormula(), layout, this.memory);
    floats.fill(0, steps[0]['by.input']);
    layout.write(floats, steps.at(-1)!['by.output'], this.modulate(byPicture.slice()));
    for (let i = steps.length - 1; i >= 0; i--) this.backwardStep(steps[i], SPACINGS[i]);
    const lanes = floats.subarray(steps[0]['by.weights']);
    return new Float32Array(WEIGHTS).map((_, i) => lanes.subarray(LANES * i, LANES * (i + 1)).reduce((a, b) => a + b));
  }

  private modulate(light: Float32Array): Float32Array {
    for (let i = 0; i < this.albedo.length; i++) light[i] *= this.albedo[i];
    return light;
  }
}
