import { Random } from '../../test/support/random';
import { type ExportedFilm, inputOf, partsOf, planesOf } from './film';
import { Network, WEIGHTS } from './Network';
import { HIDDEN, ROWS, STEP_WEIGHTS } from './step';

/** The eye minds blotches more than grain, so the mean error of each block of this side counts again. */
const BLOCK = 4;
const BLOCK_WEIGHT = 1.5;
/** A picture that comes out worse than it went in counts this many times. */
const HARM_WEIGHT = 3;
/** Keeps the display curve's slope finite at black. */
const FLOOR = 2e-4;

const displayed = (linear: number) => ((Math.max(linear, 0) + FLOOR) / (1 + Math.max(linear, 0) + FLOOR)) ** (1 / 2.2);

/** The last film of a scene is the truth for the others. Its own noise is independent of theirs, and so averages out. */
export function examplesOf(films: ExportedFilm[]) {
  const last = films.at(-1)!;
  const rawOf = (film: ExportedFilm) => planesOf(partsOf(film).estimate.map((value, i) => (i % 4 < 3 ? value : film.hasNoisyCoverage ? 1 - value : 0)));
  const target = { size: last.size, truth: rawOf(last).map(displayed) };
  return films.slice(0, -1).map((film) => ({ ...target, input: inputOf(film), rawLoss: lossOf(rawOf(film), target).loss }));
}

type Example = ReturnType<typeof examplesOf>[number];

/** The logarithm of the error, so that easy and hard pictures count alike, and its gradient. */
export function lossOf(picture: Float32Array, { size, truth }: { size: number; truth: Float32Array }) {
  const shown = picture.map(displayed);
  const blockOf = (i: number) => Math.floor(i / size / BLOCK) * size + Math.floor((i % size) / BLOCK);
  const blocks = new Float32Array(picture.length / BLOCK);
  shown.forEach((value, i) => (blocks[blockOf(i)] += (value - truth[i]) / BLOCK ** 2));
  const error = shown.reduce((sum, value, i) => sum + (value - truth[i]) ** 2 + BLOCK_WEIGHT * blocks[blockOf(i)] ** 2, 2e-6 * picture.length);
  const gradient = shown.map((value, i) => {
    const linear = Math.max(picture[i], 0) + FLOOR;
    return (2 * (value - truth[i] + BLOCK_WEIGHT * blocks[blockOf(i)]) * value) / (2.2 * linear * (1 + linear) * error);
  });
  return { loss: Math.log(error / picture.length), gradient };
}

/** Small random weights, but for one unit that stops at contrast and at edges of the guides. */
export function firstWeights(): Float32Array {
  const random = new Random(1);
  const weights = new Float32Array(WEIGHTS).map(() => random.between(-0.3, 0.3));
  for (let at = 0; at < WEIGHTS; at += STEP_WEIGHTS) {
    const setUnit = (row: number, values: number[]) => values.forEach((value, i) => (weights[at + HIDDEN * (row + i)] = value));
    setUnit(ROWS.own, [0, 0, 0, 0, 0, 0, 0, 3.2]);
    setUnit(ROWS.tap, [0.7, 0, 0.7, 0, 0, 0, 0, 0.2, 1, 0.5, 0.7, 0.3, 0, 0, 0, 0]);
    setUnit(ROWS.logit, [-1.3]);
    weights.fill(0, at + HIDDEN * ROWS.notes, at + HIDDEN * (ROWS.notes + 1));
  }
  return weights;
}

/** Adam, one picture a turn, at a rate that falls to nothing. Changes `weights`, and yields the mean loss of each pass over the examples. */
export function* train(examples: Example[], weights: Float32Array, turns: number, rate: number): Generator<number> {
  const random = new Random(turns);
  const networks = new Map([...new Set(examples.map(({ size }) => size))].map((size) => [size, new Network(size)]));
  const [mean, power] = [new Float32Array(WEIGHTS), new Float32Array(WEIGHTS)];
  let typical = 0;
  for (let turn = 1; turn <= turns; ) {
    const shuffled = examples.map((example) => ({ example, key: random.next() })).sort((a, b) => a.key - b.key).slice(0, turns + 1 - turn);
    let total = 0;
    for (const { example } of shuffled) {
      const network = networks.get(example.size)!;
      const { loss, gradient: byPicture } = lossOf(network.forward(example.input, weights), example);
      const gradient = network.backward(byPicture);
      const norm = Math.hypot(...gradient);
      if (!Number.isFinite(norm)) throw new RangeError(`The gradient is ${norm} at turn ${turn}.`);
      // One firefly must not undo the work of many pictures.
      const clipped = Math.min(norm, 2.5 * typical || norm);
      typical += (clipped - typical) / Math.min(turn, 50);
      const pace = rate * Math.min(turn / 40, 1, 1.4 * (1 - turn / turns));
      gradient.forEach((value, i) => {
        value *= (loss > example.rawLoss ? HARM_WEIGHT : 1) * (clipped / (norm || 1));
        mean[i] += 0.1 * (value - mean[i]);
        power[i] += (value * value - power[i]) / Math.min(turn, 200);
        weights[i] -= (pace * mean[i]) / (Math.sqrt(power[i]) + 1e-9);
      });
      total += loss;
      turn++;
    }
    yield total / shuffled.length;
  }
}
