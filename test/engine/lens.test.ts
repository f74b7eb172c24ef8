import { Mesh, PlaneGeometry, Vector3 } from 'three';
import { expect, it } from 'vitest';
import type { DepthOfField } from '../../src/core';
import { cameraAt, matte, placed, sceneOf } from '../support/props';
import { channel, sum } from '../support/statistics';
import { sharedTracer } from '../support/tracing';

const SIZE = 32;
const { trace } = sharedTracer(SIZE);
const camera = Object.assign(cameraAt([0, 0, 2], 2), { near: 0.5 });
camera.updateProjectionMatrix();
const pixelAt = (depth: number) => (2 * depth * Math.tan(Math.PI / 180)) / SIZE;

/** A glowing square two pixels wide, 2 m from the camera. */
const spot = sceneOf(new Mesh(new PlaneGeometry(2 * pixelAt(2), 2 * pixelAt(2)), matte(0, 1)));

/** The light in the picture, and its mean of `moment`, which takes pixels from the middle. */
function weigh(data: Float32Array, moment: (x: number, y: number) => number) {
  const light = channel(data);
  return { total: sum(light), mean: sum(light.map((value, i) => value * moment((i % SIZE) - 15.5, Math.floor(i / SIZE) - 15.5))) / sum(light) };
}

const blurOf = (depthOfField: DepthOfField | true) => trace(spot, camera, { depthOfField, samples: 1024, bounces: 0 });
const radiusOf = (fStop: number, focus: number) => ((camera.getFocalLength() / 2000 / fStop) * Math.abs(1 - focus / 2)) / pixelAt(focus);

it.each([[45, 1], [16, 3]])('at f/%d, focused at %d m, spreads a point over its circle of confusion', async (fStop, focusDistance) => {
  const { total, mean } = weigh(await blurOf({ fStop, focusDistance }), (x, y) => x * x + y * y);
  expect(total).toBeCloseTo(4, 0);
  // The square and the pixel add their own spread to the disk's.
  expect(Math.sqrt(2 * (mean - 2 / 3 - 1 / 6)) / radiusOf(fStop, focusDistance)).toBeCloseTo(1, 1.5);
});

it('keeps sharp its target, whatever lies beside that, and by default the content', async () => {
  for (const lens of [true, { focusDistance: 2 }, { target: new Vector3(5, 1, 0) }] as const) {
    expect(weigh(await blurOf(lens), (x, y) => x * x + y * y).mean).toBeCloseTo(0.5, 2);
  }
});

it('gives highlights the shape of its blades, and the same area', async () => {
  const data = await blurOf({ fStop: 64, focusDistance: 1, blades: 3 });
  const corner = radiusOf(64, 1) * Math.sqrt((4 * Math.PI) / 3 ** 1.5);
  // The second and third moments of a triangle.
  expect((weigh(data, (x, y) => x * x + y * y).mean - 5 / 6) / (corner ** 2 / 4)).toBeCloseTo(1, 1);
  expect(Math.abs(weigh(data, (_, y) => y ** 3).mean) / (corner ** 3 / 40)).toBeCloseTo(1, 0.5);
});

it('is not sharpened by the denoiser', async () => {
  const half = (x: number, radiance: number) => placed(new Mesh(new PlaneGeometry(), matte(0, radiance)), [x, 0, 0]);
  const data = await trace(sceneOf(half(-0.5, 0.1), half(0.5, 1)), camera, { depthOfField: { fStop: 45, focusDistance: 1 }, denoise: true, samples: 64 });
  const radius = radiusOf(45, 1);
  for (let x = 0; x < SIZE; x++) {
    const t = Math.min(Math.max((x - 15.5) / radius, -1), 1);
    const share = 0.5 + (Math.asin(t) + t * Math.sqrt(1 - t * t)) / Math.PI;
    expect(Math.abs(sum(channel(data).filter((_, i) => i % SIZE === x)) / SIZE - (0.1 + 0.9 * share)), `column ${x}`).toBeLessThan(0.03);
  }
});
