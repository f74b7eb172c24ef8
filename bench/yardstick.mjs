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

/** For each set, the least ratio to the peer: of the set's geometric mean, and of each scene. */
export const TARGETS = {
  noise: { plain: [50, 15], 'hard-light': [50, 25], products: [15, 8] },
  speed: { products: [undefined, 4] },
  start: { plain: [5], products: [4] },
  swiftshaderStart: 20,
  webgpuNoise: 2,
  bias: 0.01,
};
