import { MathUtils, Matrix4, Quaternion } from 'three';
import type { CameraRays } from '../../scene/CameraRays';
import type { Plan } from '../../scene/forward/plan';
import { ROW_STEP } from '../targets';

/** Light paths are traced into rows of this many texels. */
export const RECORDS_WIDE = 512;
const MOST_ROWS = 512;
/** A texel holds three splats, and a path makes about one. */
export const PATHS_PER_TEXEL = 3;

const PHOTONS_PER_PATH = 0.25;
/** The side of a photon's cell in pixels, at 16 samples. Shrinking by the sixth root of the count balances blur against noise. Knaus and Zwicker 2011. */
const CELL_PIXELS = 2;
/** The mean area over which a point of a plane shares a unit cell with others, over all turns and shifts of the grid. */
const SHARED_AREA = 0.94116;
/** Each photon can serve every sample of its block. */
const PHOTON_WORTH = 4;

const rowsFor = (texels: number) => Math.max(Math.round(texels / RECORDS_WIDE / ROW_STEP), 1) * ROW_STEP;

/** Numbers from 0 to 1 that depend on `seed` alone. Three's seeded generator has one state for the whole page. */
const randomsOf = (seed: number) => [1, 2, 3, 4, 5, 6].map((i) => MathUtils.euclideanModulo(Math.sin(i * 78.233 + (seed % 1e6) * 12.9898) * 43758.5453, 1));

function turnedGrid(seed: number, cell: number): Matrix4 {
  const [share, a, b, ...shift] = randomsOf(seed);
  const [near, far] = [Math.sqrt(share), Math.sqrt(1 - share)];
  const turn = new Quaternion(far * Math.sin(2 * Math.PI * a), far * Math.cos(2 * Math.PI * a), near * Math.sin(2 * Math.PI * b), near * Math.cos(2 * Math.PI * b));
  return new Matrix4().makeScale(1 / cell, 1 / cell, 1 / cell).multiply(new Matrix4().makeRotationFromQuaternion(turn)).setPosition(shift[0], shift[1], shift[2]);
}

export type LightBlock = ReturnType<typeof lightBlock>;

/** How many light paths go with the `size` samples from `first`, and what each counts for. */
export function lightBlock(plan: Plan, rays: CameraRays, first: number, size: number, pictureSeed: number) {
  const pixels = rays.width * rays.height;
  const paths = plan.pathsPerSample * pixels;
  const pixelSize = rays.pixelSizeAt(plan.center);
  const seed = (Math.imul(first + 1, 0x2c1b3c6d) ^ pictureSeed) >>> 0;

  const splatRows = rowsFor((paths * size) / PATHS_PER_TEXEL);
  const wantedPhotons = plan.causticShare * paths * size * PHOTONS_PER_PATH;
  const photonRows = plan.needsPhotons ? Math.min(rowsFor(wantedPhotons), MOST_ROWS) : 0;
  const photons = photonRows * RECORDS_WIDE;
  const cell = CELL_PIXELS * pixelSize * (16 / (first + size)) ** (1 / 6) * Math.sqrt(Math.max(wantedPhotons / (photons || 1), 1));
  // Splats are stored relative to the scene's light, to stay within a half float.
  const unit = pixels * plan.irradiance;
  return {
    rays, first, seed, splatRows, photonRows,
    splatPower: 1 / unit,
    photonPower: 1 / (photons * cell * cell * SHARED_AREA),
    /** For both kinds of path. */
    uniforms: {
      forwardReaches: [Math.PI * paths, Math.PI * paths * pixelSize ** 2],
      photonReach: (Math.PI * PHOTON_WORTH * photons * cell * cell) / size,
      cellFromWorld: turnedGrid(seed, cell),
      splatScale: unit / (splatRows * RECORDS_WIDE * PATHS_PER_TEXEL),
    },
  };
}
