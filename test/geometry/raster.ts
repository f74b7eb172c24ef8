import { DirectionalLight, MeshLambertMaterial, type MeshLambertMaterialParameters, type Object3D, type Scene } from 'three';
import { expect } from 'vitest';
import { cameraAbove, placed, sceneOf } from '../support/props';
import { readCanvas } from '../support/renderers';
import { sharedTracer } from '../support/tracing';

const SIZE = 64;
/** In sRGB bytes. */
const EDGE_STEP = 24;
const TOLERANCE = 10;

export const lambert = (values: MeshLambertMaterialParameters = {}) => new MeshLambertMaterial(values);

/** Lit from the camera, so that no shadow shows and direct light is all that raster has. */
export const headlit = (...objects: Object3D[]) => sceneOf(...objects, placed(new DirectionalLight(0xffffff, Math.PI), [0, 0, 1]));

/** The share of `raster`'s covered pixels that `other` gets wrong, leaving out edges, which only the tracer smooths. */
function shareUnlike(raster: Uint8Array, other: Uint8Array): number {
  const differs = (a: Uint8Array, i: number, b: Uint8Array, j: number, by: number) => [0, 1, 2, 3].some((k) => Math.abs(a[4 * i + k] - b[4 * j + k]) > by);
  const around = [-SIZE, 0, SIZE].flatMap((row) => [row - 1, row, row + 1]);
  let [covered, unlike] = [0, 0];
  for (let i = SIZE + 1; i < SIZE * (SIZE - 1) - 1; i++) {
    if (around.some((step) => differs(raster, i, raster, i + step, EDGE_STEP))) continue;
    covered += +(raster[4 * i + 3] > 0);
    unlike += +differs(raster, i, other, i, TOLERANCE);
  }
  expect(covered).toBeGreaterThan(50);
  return unlike / covered;
}

/** One tracer for a file, which sees x and y from -2 to 2. */
export function rasterComparison() {
  const shared = sharedTracer(SIZE);
  const camera = cameraAbove(4, 10);

  /** Traces first, so that the tracer cannot lean on anything that a raster frame brings up to date. */
  async function expectLikeRaster(scene: Scene): Promise<Uint8Array> {
    await shared.trace(scene, camera, { samples: 4, bounces: 1 });
    const traced = readCanvas(shared.renderer);
    shared.renderer.render(scene, camera);
    expect(shareUnlike(readCanvas(shared.renderer), traced)).toBeLessThan(0.02);
    return traced;
  }

  /** The scene looks like its raster picture at first and after each edit, and each edit shows. */
  async function expectEditsLikeRaster(scene: Scene, ...edits: (() => unknown)[]): Promise<void> {
    let before = await expectLikeRaster(scene);
    for (const edit of edits) {
      edit();
      const after = await expectLikeRaster(scene);
      expect(shareUnlike(readCanvas(shared.renderer), before), String(edit)).toBeGreaterThan(0.04);
      before = after;
    }
  }
  return { ...shared, camera, expectLikeRaster, expectEditsLikeRaster };
}
