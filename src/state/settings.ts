import type { Vector3 } from 'three';
import { type Check, checkValues, isBoolean, isNonNegative, isObject, isPoint, isPositive, isSwitchOr, numberWhere, oneOf, wholeNumber } from './checks';

const VIEWS = ['beauty', 'direct', 'indirect', 'normals', 'albedo', 'depth', 'samples', 'cost'] as const;
export type View = (typeof VIEWS)[number];

const MAX_BOUNCES = 1024;

const ROULETTES = ['off', 'throughput', 'adrrs', 'ears'] as const;
const LIGHT_SAMPLINGS = ['hemisphere', 'bsdf', 'light', 'mis'] as const;
const SAMPLERS = ['sobol', 'random'] as const;

/** Other ways to sample, for seeing how the tracer works. All but `lightTracing` change only the noise, and not what the picture converges to. */
export interface Advanced {
  /**
   * How light is found: by uniform directions, by the material's lobes, by aiming at lights, or by the last two weighed together.
   * @default 'mis'
   */
  lightSampling?: (typeof LIGHT_SAMPLINGS)[number];
  /**
   * Shadow rays at each hit, from 1 to 64.
   * @default 1
   */
  lightSamples?: number;
  /** @default 'sobol' */
  sampler?: (typeof SAMPLERS)[number];
  /**
   * Whether paths are also traced from the lights, in scenes that gain from it. Without, point, spot and directional lights cast no caustics.
   * @default true
   */
  lightTracing?: boolean;
}

/** A thin lens. With neither `focusDistance` nor `target`, it focuses on the middle of the content. */
export interface DepthOfField {
  /**
   * The camera's focal length over the width of the opening, with scene units as metres. Lower blurs more.
   * @default 2
   */
  fStop?: number;
  /** How far ahead of the camera the sharp plane lies. It overrules `target`. */
  focusDistance?: number;
  /** A point of the world to keep sharp. */
  target?: readonly [number, number, number] | Vector3;
  /**
   * Sides of the opening, which blurred highlights take the shape of: 3 to 32, or 0 for a circle.
   * @default 0
   */
  blades?: number;
}

export interface Settings {
  /**
   * Stop at this many samples per pixel: a positive whole number, or Infinity. Raising it resumes.
   * @default 1024
   */
  samples: number;
  /**
   * Stop refining a region once its estimated noise is below this share of the display's range. `0` samples every pixel equally.
   * @default 0.004
   */
  noiseTarget: number;
  /**
   * Most scatterings on a path. `0` shows emitters only, `1` direct light.
   * @default 16
   */
  bounces: number;
  /**
   * Off shows the raw estimate, unclamped and unfiltered. Switching keeps the samples.
   * @default true
   */
  denoise: boolean;
  /**
   * The same seed gives the same pixels on one device. Other seeds are independent.
   * @default 0
   */
  seed: number;
  /**
   * What the picture shows.
   * @default 'beauty'
   */
  view: View;
  /**
   * A lens, which blurs what is nearer or further than its focus. `true` takes every default.
   * @default false
   */
  depthOfField: boolean | DepthOfField;
  /**
   * How paths are ended early, without bias: never, or by the light that they can still carry.
   * `'adrrs'` and `'ears'` learn the scene's light while rendering, and also split the paths that matter most.
   * @default 'throughput'
   */
  roulette: (typeof ROULETTES)[number];
  /** Other ways to sample. What is left out takes its default. */
  advanced: Advanced;
}

export const DEFAULT_SETTINGS: Readonly<Settings> = {
  samples: 1024,
  noiseTarget: 0.004,
  bounces: 16,
  denoise: true,
  seed: 0,
  view: 'beauty',
  depthOfField: false,
  roulette: 'throughput',
  advanced: {},
};

/** The members of the settings that are objects. */
const MEMBER_CHECKS: { advanced: Record<keyof Advanced, Check>; depthOfField: Record<keyof DepthOfField, Check> } = {
  advanced: { lightSampling: oneOf(LIGHT_SAMPLINGS), lightSamples: wholeNumber(1, 64), sampler: oneOf(SAMPLERS), lightTracing: isBoolean },
  depthOfField: {
    fStop: isPositive,
    focusDistance: isPositive,
    target: isPoint,
    blades: numberWhere('0, or a whole number from 3 to 32', (n) => n === 0 || wholeNumber(3, 32).accepts(n)),
  },
};

const CHECKS: Record<keyof Settings, Check> = {
  samples: numberWhere('a positive whole number or Infinity', (n) => n === Infinity || (Number.isInteger(n) && n > 0)),
  noiseTarget: isNonNegative,
  bounces: wholeNumber(0, MAX_BOUNCES),
  denoise: isBoolean,
  seed: numberWhere('a whole number', Number.isSafeInteger),
  view: oneOf(VIEWS),
  depthOfField: isSwitchOr('an object'),
  roulette: oneOf(ROULETTES),
  advanced: isObject,
};

export const SETTING_NAMES = Object.keys(CHECKS) as (keyof Settings)[];

function checkAll(owner: string, values: object, checks: Record<string, Check>): void {
  const names = Object.keys(checks);
  const unknown = Object.keys(values).find((name) => !names.includes(name));
  if (unknown) throw new RangeError(`${owner}: \`${unknown}\` is not a setting. The settings are ${names.join(', ')}.`);
  checkValues(owner, values, checks);
}

/** An object is checked and copied, so that later edits to it go unseen. */
function ownCopy(owner: string, name: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  checkAll(`${owner}'s \`${name}\``, value, MEMBER_CHECKS[name as keyof typeof MEMBER_CHECKS]);
  return Object.fromEntries(Object.entries(value).map(([member, item]) => [member, isPoint.accepts(item) ? [...(item as Vector3)] : item]));
}

/** `base` with `changes` applied. A setting given as `undefined` returns to its default. Throws on a bad name or value. */
export function mergeSettings(owner: string, base: Settings, changes: Partial<Settings>): Settings {
  checkAll(owner, changes, CHECKS);
  const names = Object.keys(changes) as (keyof Settings)[];
  return { ...base, ...Object.fromEntries(names.map((name) => [name, ownCopy(owner, name, changes[name] ?? DEFAULT_SETTINGS[name])])) };
}
