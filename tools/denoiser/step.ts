// passes/denoiseStep.glsl as a formula. A test holds the two together.
import { FILM_CHANNELS, STATE_CHANNELS } from './film';
import { add, div, dot, exp, held, madd, max, min, mul, pick, read, sqrt, sub, type Value, weight } from './formula';

/** The hidden units of each step's network. */
export const HIDDEN = 8;
/** Where rows of `HIDDEN` weights start: for the features of the pixel and of a tap, the notes, a tap's weight, and the mirrored shares. */
export const ROWS = { own: 0, tap: 8, notes: 24, logit: 28, mirrored: 29 };
export const STEP_WEIGHTS = 32 * HIDDEN;

const GATE = 64;
const TAPS = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

const count = (length: number) => Array.from({ length }, (_, i) => i);
const plus = (a: Value[], b: Value[]) => a.map((value, i) => add(value, b[i]));
const minus = (a: Value[], b: Value[]) => a.map((value, i) => sub(value, b[i]));
const energy = (values: Value[]) => dot(values, values);
const length = (values: Value[]) => sqrt(energy(values));
const apart = (a: Value, b: Value) => max(sub(a, b), sub(b, a));
const balance = (a: Value, b: Value) => div(sub(a, b), add(a, b, 1e-30));

const row = (index: number) => count(HIDDEN).map((unit) => weight(index * HIDDEN + unit));
/** What `features`, whose rows start at `first`, add to each of `units`. */
const feed = (features: Value[], first: number, units: Value[]) => units.map((sum, unit) => dot(features, features.map((_, i) => row(first + i)[unit]), sum));

/** A tap outside the picture is the pixel itself. */
function pixelAt(x: number, y: number) {
  const isInside = read({ buffer: 'film', channel: 0, x, y }, false);
  const [film, state] = ([['film', FILM_CHANNELS], ['input', STATE_CHANNELS]] as const).map(([buffer, channels]) => count(channels).map((channel) => {
    const [own, other] = [0, 1].map((far) => read({ buffer, channel, x: far * x, y: far * y }, buffer === 'input'));
    return x || y ? pick(isInside, other, own) : own;
  }));
  const [, red, green, blue, gloss, normalX, normalY, normalZ, depth, slope, mirrored, openness, emptiness, fewness] = film;
  return { isInside, albedo: [red, green, blue], gloss, normal: [normalX, normalY, normalZ], depth, slope, mirrored, openness, emptiness, fewness, light: state.slice(0, 4), variance: state[4], notes: state.slice(5) };
}

const own = pixelAt(0, 0);
/** It follows the step's weights. */
const spacing = held(weight(STEP_WEIGHTS));

function neighbourAt(x: number, y: number) {
  const pixel = pixelAt(x, y);
  return { ...pixel, light: pixel.light.map((value, i) => (i < 3 ? pick(apart(pixel.emptiness, own.emptiness), own.light[i], value) : value)) };
}

function tapAt(x: number, y: number) {
  const [tap, opposite] = [neighbourAt(x, y), neighbourAt(-x, -y)];
  const [step, back] = [tap, opposite].map(({ light }) => minus(light, own.light));
  const [turn, backTurn] = [tap, opposite].map(({ normal }) => minus(normal, own.normal));
  const tint = [...own.albedo.map((albedo, i) => mul(tap.light[i], div(sub(tap.albedo[i], albedo), albedo))), 0];
  const contrast = (difference: Value[], variance: Value) => balance(energy(difference), mul(2, add(own.variance, variance)));
  const product = mul(energy(tap.light), energy(own.light));
  const depthGap = div(apart(tap.depth, own.depth), max(mul(2, madd(spacing, x && y ? 1.4 : 1, 1), own.slope, own.depth), 1e-30));
  const features = [
    contrast(step, tap.variance), contrast(back, opposite.variance),
    balance(energy(plus(step, back)), add(mul(4, own.variance), tap.variance, opposite.variance)), balance(tap.variance, own.variance),
    balance(energy(tap.light), energy(own.light)), balance(max(sub(product, energy([dot(tap.light, own.light)])), 0), madd(product, 0.005, 1e-20)), tap.notes[0], x && y ? 1 : -1,
    balance(length(turn), 0.25), balance(length(plus(turn, backTurn)), 0.25), balance(min(depthGap, 30), 0.7),
    balance(length(minus(tap.albedo, own.albedo)), mul(0.3, length(own.albedo))),
    tap.notes[1], tap.notes[2], contrast(plus(step, tint), tap.variance), balance(energy(tap.albedo), energy(own.albedo)),
  ];
  const both = mul(GATE, add(own.variance, tap.variance));
  return { step, features, mirrored: [tap.mirrored, apart(tap.mirrored, own.mirrored)], openness: tap.openness, variance: tap.variance, gate: mul(tap.isInside, div(both, add(both, energy(step)))) };
}

/** The channels of the next state. */
export function stepFormula(): Value[] {
  const noise = balance(sqrt(own.variance), mul(0.1, length(own.light)));
  const zeros = count(HIDDEN).map((): Value => 0);
  const ownUnits = feed([noise, ...own.notes, own.fewness, madd(2, own.gloss, -1), madd(2, energy(own.normal), -2), 1], ROWS.own, feed([own.mirrored], ROWS.mirrored, zeros));
  let [lightSum, unitSums]: Value[][] = [[0, 0, 0, 0], zeros];
  let [weightSum, varianceSum, opennessSum]: Value[] = [1, own.variance, own.openness];
  for (const [x, y] of TAPS) {
    const { step, features, mirrored, openness, variance, gate } = tapAt(x, y);
    const units = feed(features, ROWS.tap, feed(mirrored, ROWS.mirrored + 1, ownUnits)).map((sum) => max(sum, 0));
    const tapWeight = mul(gate, exp(min(dot(units, row(ROWS.logit)), 16)));
    unitSums = plus(unitSums, units);
    lightSum = lightSum.map((sum, i) => madd(tapWeight, step[i], sum));
    weightSum = add(weightSum, tapWeight);
    opennessSum = madd(tapWeight, openness, opennessSum);
    varianceSum = madd(mul(tapWeight, tapWeight), variance, varianceSum);
  }
  const [gain, ...notes] = count(4).map((i) => mul(1 / TAPS.length, dot(unitSums, row(ROWS.notes + i))));
  const scale = div(1, weightSum);
  const light = lightSum.map((sum, i) => madd(sum, scale, own.light[i]));
  light[3] = mul(light[3], div(mul(own.openness, weightSum), opennessSum));
  return [...light, madd(mul(varianceSum, scale, scale), exp(min(gain, 20)), 1e-12), ...notes];
}
