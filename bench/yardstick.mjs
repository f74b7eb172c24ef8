/** Every scene of scenes.js: its set, whether it needs RPT_ASSETS, and whether Cycles has rendered it. */
export const SCENES = [
  { name: 'cornell', set: 'plain', needsAssets: false, hasReference: true },
  { name: 'sky', set: 'plain', needsAssets: false, hasReference: true },
  { name: 'bunny', set: 'plain', needsAssets: true, hasReference: true },
  { name: 'many-lights', set: 'plain', needsAssets: false, hasReference: true },
  { name: 'punctual', set: 'plain', needsAssets: false, hasReference: true },
  { name: 'sofa-sun', set: 'plain', needsAssets: true, hasReference: true },
  { name: 'caustics', set: 'hard-light', needsAssets: false, hasReference: true },
  { name: 'spotlight', set: 'hard-light', needsAssets: false, hasReference: true },
  { name: 'sofa', set: 'products', needsAssets: true, hasReference: false },
  { name: 'vase', set: 'products', needsAssets: true, hasReference: false },
  { name: 'wicker', set: 'products', needsAssets: true, hasReference: false },
  { name: 'million', set: 'products', needsAssets: true, hasReference: false },
];

/** The width and height of a picture, and the time of one run, that the targets are stated for. */
export const SIZE = 128;
export const SECONDS = 8;

export const TARGETS = { plainNoiseRatio: 15, eachNoiseRatio: 5, startRatio: 3, bias: 0.01 };
