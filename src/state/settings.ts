import { type Check, checkValues, isBoolean, isNonNegative, numberWhere, oneOf } from './checks';

export const VIEWS = ['beauty', 'direct', 'indirect', 'normals', 'albedo', 'depth', 'samples', 'cost'] as const;
export type View = (typeof VIEWS)[number];

const MAX_BOUNCES = 1024;

export interface Settings {
  /**
   * Stop at this many samples per pixel: a positive whole number, or Infinity. Raising it resumes.
   * @default 1024
   */
  samples: number;
  /**
   * Stop sooner, once the estimated noise of every region is below this share of the display's range. `0` never does.
   * @default 0.002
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
}

export const DEFAULT_SETTINGS: Readonly<Settings> = {
  samples: 1024,
  noiseTarget: 0.002,
  bounces: 16,
  denoise: true,
  seed: 0,
  view: 'beauty',
};

const CHECKS: Record<keyof Settings, Check> = {
  samples: numberWhere('a positive whole number or Infinity', (n) => n === Infinity || (Number.isInteger(n) && n > 0)),
  noiseTarget: isNonNegative,
  bounces: numberWhere(`a whole number from 0 to ${MAX_BOUNCES}`, (n) => Number.isInteger(n) && n >= 0 && n <= MAX_BOUNCES),
  denoise: isBoolean,
  seed: numberWhere('a whole number', Number.isSafeInteger),
  view: oneOf(VIEWS),
};

export const SETTING_NAMES = Object.keys(CHECKS) as (keyof Settings)[];

/** `base` with `changes` applied. A setting given as `undefined` returns to its default. Throws on a bad name or value. */
export function mergeSettings(owner: string, base: Settings, changes: Partial<Settings>): Settings {
  const names = Object.keys(changes) as (keyof Settings)[];
  const unknown = names.find((name) => !SETTING_NAMES.includes(name));
  if (unknown) throw new RangeError(`${owner}: \`${unknown}\` is not a setting. The settings are ${SETTING_NAMES.join(', ')}.`);
  checkValues(owner, changes, CHECKS);
  return { ...base, ...Object.fromEntries(names.map((name) => [name, changes[name] ?? DEFAULT_SETTINGS[name]])) };
}
