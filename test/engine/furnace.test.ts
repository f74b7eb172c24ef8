import { BoxGeometry, type BufferGeometry, Color, type Material, Mesh, PlaneGeometry, SphereGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { exactCylinder, exactSphere } from '../../src/core';
import { areaLight, byteTexture, cameraAbove, grey, matte, physical, placed, sceneOf, surrounded } from '../support/props';
import { Random } from '../support/random';
import { channel, estimate, expectMean, SIGMAS } from '../support/statistics';
import { sharedTracer } from '../support/tracing';

const { trace } = sharedTracer(32);

/** Rough lobes are made whole from a table of 32 by 32 half floats. */
const TABLE_ERROR = 0.01;

const furnace = (material: Material, geometry: BufferGeometry = exactSphere()) =>
  trace(surrounded(sceneOf(new Mesh(geometry, material))), cameraAbove(2, 3), { bounces: 128 });
const brightness = async (...args: Parameters<typeof furnace>) => estimate(channel(await furnace(...args)));

const glass = (roughness: number, values = {}) => physical({ transmission: 1, thickness: 1, roughness, ...values });

function bumps() {
  const random = new Random(1);
  return byteTexture(16, () => [random.between(20, 235), random.between(20, 235), 220]);
}

describe('a white object in even light vanishes', () => {
  it('when matte, even where light bounces inside it', async () => {
    expectMean(await brightness(matte(1)), 1);
    expectMean(await brightness(matte(1), exactCylinder(0.9, 2, true).rotateX(1.2)), 1);
  });

  describe.each([0, 0.05, 0.2, 0.5, 0.8, 1])('at roughness %f', (roughness) => {
    it.each([
      ['metal', physical({ metalness: 1, roughness })],
      ['plastic', physical({ roughness })],
      ['half metal', physical({ metalness: 0.5, roughness })],
      ['solid glass', glass(roughness)],
      ['diamond', glass(roughness, { ior: 2.33 })],
      ['thin glass', glass(roughness, { thickness: 0 })],
    ])('as %s', async (_, material) => {
      expectMean(await brightness(material), 1, roughness > 0 ? TABLE_ERROR : 1e-3);
    });
  });

  it.each([
    ['a coarse mirror ball', physical({ metalness: 1, roughness: 0 }), new SphereGeometry(1, 10, 10)],
    ['a coarse matte ball', matte(1), new SphereGeometry(1, 6, 4)],
    ['a coarse rough metal ball', physical({ metalness: 1, roughness: 0.4 }), new SphereGeometry(1, 6, 4)],
    ['a coarse glass ball', glass(0), new SphereGeometry(1, 10, 10)],
    ['glass of index 1', glass(0, { ior: 1 }), exactSphere()],
    ['rough glass of index 1', glass(0.5, { ior: 1 }), exactSphere()],
    ['a bumpy mirror', physical({ metalness: 1, roughness: 0, normalMap: bumps() }), new SphereGeometry()],
    ['bumpy plastic', physical({ roughness: 0.4, normalMap: bumps() }), exactSphere()],
    ['a normal map with no UVs to lie on', physical({ roughness: 0.4, normalMap: bumps() }), new SphereGeometry().deleteAttribute('uv')],
    ['a mesh of triangles with no area', matte(1), new SphereGeometry().scale(0, 1, 0)],
  ])('with no black rim or dot, as %s', async (_, material, geometry) => {
    const pixels = channel(await furnace(material, geometry));
    expectMean(estimate(pixels), 1, TABLE_ERROR);
    expect(Math.min(...pixels)).toBeGreaterThan(0.8);
  });
});

describe.each([0, 0.3, 1])('a layer of roughness %f', (roughness) => {
  it.each([
    ['sheen', { sheen: 1, sheenColor: grey(1), sheenRoughness: roughness }],
    ['clearcoat', { clearcoat: 1, clearcoatRoughness: roughness }],
  ])('of %s adds no light, and takes little', async (_, layer) => {
    const { mean, error } = await brightness(physical({ roughness: 0.5, ...layer }));
    expect(mean).toBeLessThan(1 + SIGMAS * error);
    expect(mean).toBeGreaterThan(0.9);
  });
});

describe('a slab of glass before a light', () => {
  async function transmitted(material: Material, geometry: BufferGeometry) {
    const scene = sceneOf(new Mesh(geometry, material), placed(areaLight('rect', 4, 4), [0, 0, -2], [Math.PI, 0, 0]));
    return trace(scene, cameraAbove(0.5, 3));
  }

  it.each([[1, 0.5], [1, 2], [1.5, 0.5]])('follows Beer and Lambert, with index %f and thickness %f', async (ior, thickness) => {
    const kept = [0.8, 0.5, 0.2];
    const material = glass(0, { ior, attenuationColor: new Color().fromArray(kept), attenuationDistance: 0.7 });
    const data = await transmitted(material, new BoxGeometry(2, 2, thickness));
    const reflected = ((ior - 1) / (ior + 1)) ** 2;
    kept.forEach((share, i) => {
      const once = share ** (thickness / 0.7);
      expectMean(estimate(channel(data, i)), ((1 - reflected) ** 2 * once) / (1 - (reflected * once) ** 2));
    });
  });

  it('is tinted once by its colour, whether solid or thin', async () => {
    expectMean(estimate(channel(await transmitted(glass(0, { ior: 1, color: grey(0.5) }), new BoxGeometry()))), 0.5);
    expectMean(estimate(channel(await transmitted(glass(0, { thickness: 0, color: grey(0.5) }), new PlaneGeometry()))), 0.5 * 0.96);
  });
});
