import { Random } from '../../test/support/random';
import { descend } from './descend';
import { shownOf, slopeOf } from './displayed';
import { type ExportedFilm, inputOf, partsOf, planesOf } from './film';
import { Network, WEIGHTS } from './Network';
import { HIDDEN, ROWS, STEP_WEIGHTS } from './step';

/** The eye minds blotches more than grain, so the mean error of each block of this side counts again. */
const BLOCK = 4;
const BLOCK_WEIGHT = 1.5;
/** A picture that comes out worse than it went in counts this many times. */
const HARM_WEIGHT = 3;
const FLOOR = 2e-4;

/** The last film of a scene is the truth for the others. Its own noise is independent of theirs, and so averages out. */
export function examplesOf(films: ExportedFilm[]) {
  const last = films.at(-1)!;
  const rawOf = (film: ExportedFilm) => planesOf(partsOf(film).estimate.map((value, i) => (i % 4 < 3 ? value : film.hasNoisyCoverage ? 1 - value : 0)));
  const target = { size: last.size, truth: shownOf(rawOf(last), FLOOR) };
  return films.slice(0, -1).map((film) => ({ ...target, input: inputOf(film), rawLoss: lossOf(rawOf(film), target).loss }));
}

type Example = ReturnType<typeof examplesOf>[number];

/** The logarithm of the error, so that easy and hard pictures count alike, and its gradient. */
export function lossOf(picture: Float32Array, { size, truth }: { size: number; truth: Float32Array }) {
  const shown = shownOf(picture, FLOOR);
  const blockOf = (i: number) => Math.floor(i / size / BLOCK) * size + Math.floor((i % size) / BLOCK);
  const blocks = new Float32Array(picture.length / BLOCK);
  shown.forEach((value, i) => (blocks[blockOf(i)] += (value - truth[i]) / BLOCK ** 2));
  const error = shown.reduce((sum, value, i) => sum + (value - truth[i]) ** 2 + BLOCK_WEIGHT * blocks[blockOf(i)] ** 2, 2e-6 * picture.length);
  const gradient = shown.map((value, i) => (2 * (value - truth[i] + BLOCK_WEIGHT * blocks[blockOf(i)]) * slopeOf(picture[i], FLOOR, value)) / error);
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

/** Changes `weights`, and yields the mean loss of each pass over the examples. */
export function train(examples: Example[], weights: Float32Array, turns: number, rate: number): Generator<number> {
  const networks = new Map([...new Set(examples.map(({ size }) => size))].map((size) => [size, new Network(size)]));
  return descend(examples, (example) => {
    const network = networks.get(example.size)!;
    const { loss, gradient } = lossOf(network.forward(example.input, weights), example);
    return { loss, gradient: network.backward(gradient), emphasis: loss > example.rawLoss ? HARM_WEIGHT : 1 };
  }, weights, { turns, rate });
}
