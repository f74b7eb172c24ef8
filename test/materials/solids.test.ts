import { BoxGeometry, Color, DirectionalLight, LatheGeometry, Mesh, MeshBasicMaterial, type MeshPhysicalMaterialParameters, type Object3D, Vector2 } from 'three';
import { describe, expect, it } from 'vitest';
import { exactCylinder } from '../../src/core';
import { areaLight, cameraAbove, floor, grey, matte, physical, placed, sceneOf, surrounded } from '../support/props';
import { channel, estimate, expectMean } from '../support/statistics';
import { sharedTracer } from '../support/tracing';

const { trace } = sharedTracer(32);

const solid = (ior: number, values: MeshPhysicalMaterialParameters = {}) => physical({ transmission: 1, thickness: 1, roughness: 0, ior, ...values });
const slab = (width: number, low: number, high: number, ...args: Parameters<typeof solid>) =>
  placed(new Mesh(new BoxGeometry(width, width, high - low), solid(...args)), [0, 0, (low + high) / 2]);

/** What a camera looking straight down sees of a glowing floor at z = 0. */
const seenThrough = async (...objects: Object3D[]) => estimate(channel(await trace(sceneOf(floor(matte(0, 1)), ...objects), cameraAbove(0.2, 20), { samples: 256 })));

/** Stokes' pile of plates: what passes head-on through media of these indices, with every echo between them. */
const transmittance = (...iors: number[]) => 1 / iors.slice(1).reduce((total, ior, i) => total + (ior - iors[i]) ** 2 / (4 * ior * iors[i]), 1);

describe('nested solids refract by the ratio of their indices', () => {
  const [glass, water, ice] = [2.3, 1.9, 1.2];

  it('one inside another', async () => {
    expectMean(await seenThrough(slab(4, 1, 6, glass), slab(3, 2, 5, water), slab(1, 3, 4, ice)), transmittance(1, glass, water, ice, water, glass, 1));
  });

  it.each([['touching', 0], ['overlapping', 0.05]])('%s', async (_, overlap) => {
    expectMean(await seenThrough(slab(4, 1, 2, glass), slab(2, 2 - overlap, 3, water)), transmittance(1, water, glass, 1));
  });

  it('touching, as exact shapes', async () => {
    const drum = (radius: number, z: number, ior: number) => placed(new Mesh(exactCylinder(radius, 1), solid(ior)), [0, 0, z], [Math.PI / 2, 0, 0]);
    expectMean(await seenThrough(drum(2, 1.5, glass), drum(1, 2.5, water)), transmittance(1, water, glass, 1));
  });

  it('with ice that stands out of its water', async () => {
    expectMean(await seenThrough(slab(4, 1, 3, water), slab(1, 2.5, 3.5, ice)), transmittance(1, ice, water, 1));
  });

  it('and absorb only where they are the innermost', async () => {
    const tinted = slab(4, 1, 4, 1, { attenuationColor: grey(0.5), attenuationDistance: 1 });
    expectMean(await seenThrough(tinted, slab(1, 2, 3, 1)), 0.25);
  });
});

it('shows a floor that glass stands on', async () => {
  expectMean(await seenThrough(slab(2, 0, 1, 1.5)), transmittance(1, 1.5));
});

describe('W5: a gem', () => {
  const profile = [[0, -0.86], [1, 0], [0.55, 0.32], [0, 0.32]].map(([x, y]) => new Vector2(x, y));
  const gem = (dispersion: number) => placed(new Mesh(new LatheGeometry(profile, 8), solid(2.42, { dispersion, flatShading: true })), [0, 0, 0], [1.2, 0.3, 0]);

  it('has no black facets at a low bounce limit, and its colours add up to white', async () => {
    const pixels = await trace(surrounded(sceneOf(gem(5))), cameraAbove(1.2, 3), { bounces: 3, samples: 128 });
    for (const index of [0, 1, 2]) expectMean(estimate(channel(pixels, index)), 1, 0.01);
    expect(Math.min(...channel(pixels, 1))).toBeGreaterThan(0.7);
  });

  it('has fire only with dispersion', async () => {
    const fire = async (dispersion: number) => {
      const pixels = await trace(sceneOf(gem(dispersion), placed(areaLight('rect', 3, 3), [0, 0, 4])), cameraAbove(1.2, 3), { samples: 128 });
      return Math.max(...channel(pixels).map((red, i) => Math.abs(red - pixels[4 * i + 2])));
    };
    expect(await fire(0)).toBe(0);
    expect(await fire(2)).toBeGreaterThan(0.3);
  });
});

it('bends blue more than red', async () => {
  // Through a wedge, rays turn toward its thick end, which is where the floor glows.
  const wedge = slab(4, 4, 6, 1.5, { dispersion: 8 });
  const { position } = wedge.geometry.attributes;
  for (let i = 0; i < position.count; i++) if (position.getZ(i) > 0) position.setZ(i, 0.3 * position.getX(i));
  wedge.geometry.computeVertexNormals();
  const glow = placed(floor(new MeshBasicMaterial()), [5.6, 0, 0]);
  const pixels = await trace(sceneOf(wedge, glow), cameraAbove(1, 20));
  const [red, green, blue] = [0, 1, 2].map((index) => estimate(channel(pixels, index)).mean);
  expect(blue).toBeGreaterThan(green + 0.05);
  expect(green).toBeGreaterThan(red + 0.05);
});

it('lets sunlight through a thin window, tinted', async () => {
  const pane = placed(floor(physical({ transmission: 1, roughness: 0, color: new Color(0.5, 1, 1) }), 1), [0, 0, 100]);
  const pixels = await trace(sceneOf(floor(matte(1)), pane, placed(new DirectionalLight(0xffffff, Math.PI), [0, 0, 1])), cameraAbove(0.5, 1), { bounces: 1 });
  expectMean(estimate(channel(pixels, 0)), 0.48);
  expectMean(estimate(channel(pixels, 1)), 0.96);
});
