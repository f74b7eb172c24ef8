import { mean } from '../../../bench/measures';
import { Random } from '../../../test/support/random';
import { descend } from '../descend';
import { shownOf, slopeOf } from '../displayed';
import { type Evidence, fadeOf, finish, FINISH_WEIGHT_COUNT, rawOf } from './Trust';

const BLOCK = 8;
/** How much more an error counts where it makes a block worse than raw, and where it leaves the picture over `SAFE_SHARE` of the raw error. */
const HARM_WEIGHTS = { block: 8, picture: 4 };
const SAFE_SHARE = 0.9;
/** Before this many samples, blocks count for less: caution would leave grain where there is most to gain. */
const CAUTIOUS_SAMPLES = 64;
/** Of the raw error. Below it, the truth is too noisy to tell gains apart. */
const LEAST_SHARE = 0.01;
/** A picture with less, such as one of the sky alone, differs from the truth by little but rounding. */
const LEAST_ERROR = 1e-8;
/** Low, since a faint haze over black counts as an error. */
const FLOOR = 1e-7;

/** The colours of a picture over a black page, 0, or a white one, 1. */
function overPage(picture: Float32Array, page: number): Float32Array {
  const colours = new Float32Array(picture.length);
  for (let i = 0; i < picture.length; i++) if (i % 4 < 3) colours[i] = picture[i] + page * (1 - picture[i | 3]);
  return colours;
}

/** Two independent runs of one scene, at rising counts. The end of each is the truth for the other. */
export function examplesOf(runs: Evidence[][]) {
  const ends = runs.map((run) => rawOf(run.at(-1)!));
  const pages = ends[0].some((value, i) => i % 4 === 3 && value < 0.99) ? [0, 1] : [1];
  const shownEnds = pages.map((page) => ends.map((end) => shownOf(overPage(end, page), FLOOR)));
  const endErrors = shownEnds.map(([a, b]) => mean([...a.map((value, j) => (value - b[j]) ** 2)]) / 2);
  return runs.flatMap((run, side) => run.map((evidence) => ({
    evidence,
    views: pages.map((page, i) => {
      const [raw, end, truth] = [shownOf(overPage(rawOf(evidence), page), FLOOR), shownEnds[i][side], shownEnds[i][1 - side]];
      // The product leaves out the noise of both ends, of which the raw picture has one's.
      const rawError = endErrors[i] + Math.max(mean([...raw.map((value, j) => (value - end[j]) * (value - truth[j]))]), LEAST_ERROR);
      return { page, raw, truth, rawError };
    }),
  })));
}

type Example = ReturnType<typeof examplesOf>[number];

/** The logarithm of the error over raw's, plus the harm done, and the gradient of that. */
export function lossOf(picture: Float32Array, { evidence, views }: Example) {
  const { size, samples } = evidence;
  const blockWeight = HARM_WEIGHTS.block * Math.min(samples / CAUTIOUS_SAMPLES, 1);
  const blockOf = (i: number) => Math.floor(i / 4 / size / BLOCK) * size + Math.floor(((i / 4) % size) / BLOCK);
  const gradient = new Float32Array(picture.length);
  let loss = 0;
  for (const { page, raw, truth, rawError } of views) {
    const colours = overPage(picture, page);
    const shown = shownOf(colours, FLOOR);
    const unit = rawError * picture.length;
    // What the picture adds to the raw error, in which the truth's own noise cancels.
    const added = new Float64Array(blockOf(picture.length - 1) + 1);
    shown.forEach((value, i) => (added[blockOf(i)] += ((value - truth[i]) ** 2 - (raw[i] - truth[i]) ** 2) / unit));
    const share = Math.max(added.reduce((total, value) => total + value, 1), 0);
    // A filter that has all but faded cannot gain as much.
    const excess = Math.max(share - (1 - (1 - SAFE_SHARE) * fadeOf(evidence)), 0);
    const harm = HARM_WEIGHTS.picture * excess + blockWeight * added.reduce((total, value) => total + Math.max(value, 0), 0);
    loss += (Math.log(share + LEAST_SHARE) + harm) / views.length;
    shown.forEach((value, i) => {
      const weight = (1 / (share + LEAST_SHARE) + (excess > 0 ? HARM_WEIGHTS.picture : 0) + (added[blockOf(i)] > 0 ? blockWeight : 0)) / (unit * views.length);
      const by = weight * 2 * (value - truth[i]) * slopeOf(colours[i], FLOOR, value);
      gradient[i] += by;
      gradient[i | 3] -= page * by;
    });
  }
  return { loss, gradient };
}

export function firstWeights(): Float32Array {
  const random = new Random(1);
  return new Float32Array(FINISH_WEIGHT_COUNT).map(() => random.between(-0.25, 0.25));
}

/** Changes `weights`, and yields the mean loss of each pass over the examples. */
export function train(examples: Example[], weights: Float32Array, turns: number): Generator<number> {
  return descend(examples, (example) => {
    const { picture, backward } = finish(example.evidence, weights);
    const { loss, gradient } = lossOf(picture, example);
    return { loss, gradient: backward(gradient) };
  }, weights, { turns, rate: 0.008, reach: 20, decay: 0.01 });
}
