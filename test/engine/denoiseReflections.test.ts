import { EquirectangularReflectionMapping, Mesh, PointLight } from 'three';
import { describe, expect, it } from 'vitest';
import { exactSphere } from '../../src/core';
import { denoisingTracer, error, SIZE } from '../support/denoising';
import { areaLight, byteTexture, cameraAbove, cameraAt, floor, physical, placed, sceneOf } from '../support/props';
import { Random } from '../support/random';
import { channel, estimate } from '../support/statistics';

const { trace, rawAndDenoised, errorKept } = denoisingTracer();

it.each([['clear coat', { roughness: 1, clearcoat: 1 }], ['polished plastic', { roughness: 0 }], ['a part-metal', { roughness: 0, metalness: 0.4 }]])('shows what %s reflects at four samples, however bright the light', async (_, finish) => {
  const random = new Random(7);
  const environment = Object.assign(byteTexture(16, () => Array(3).fill(random.pick([0, 0, 0, 255]))), { mapping: EquirectangularReflectionMapping });
  const scene = Object.assign(sceneOf(new Mesh(exactSphere(1.5), physical({ color: 0x404040, ...finish }))), { environment });
  const subject = { scene, camera: cameraAt([0, 0, 3]) };
  for (const intensity of [4, 400]) {
    scene.environmentIntensity = intensity;
    const pictures = [await trace(scene, subject.camera, { samples: 512, seed: 1 }), ...(await rawAndDenoised(subject, 4))];
    const [truth, raw, denoised] = pictures.map((pixels) => pixels.map((value) => (4 * value) / intensity));
    expect(error(denoised, truth)).toBeLessThan(0.05 * error(raw, truth));
  }
});

it('shows what small, rougher balls reflect', async () => {
  const random = new Random(7);
  const environment = Object.assign(byteTexture(8, () => Array(3).fill(random.pick([0, 0, 0, 255]))), { mapping: EquirectangularReflectionMapping });
  const metal = physical({ metalness: 1, roughness: 0.18 });
  const balls = Array.from({ length: 16 }, (_, i) => placed(new Mesh(exactSphere(0.1), metal), [((i % 4) - 1.5) / 4, ((i >> 2) - 1.5) / 4, 0]));
  const subject = { scene: Object.assign(sceneOf(...balls), { environment, environmentIntensity: 4 }), camera: cameraAbove(1, 1) };
  const truth = await trace(subject.scene, subject.camera, { samples: 256, seed: 1 });
  const [raw, denoised] = await rawAndDenoised(subject, 4);
  expect(error(denoised, truth)).toBeLessThan(0.3 * error(raw, truth));
});

describe('the glints of a bumpy surface', () => {
  const random = new Random(2);
  const bumps = byteTexture(2 * SIZE, () => [128 + random.below(70), 128 + random.below(70), 255]);
  const coat = physical({ color: 0x804020, roughness: 1, specularIntensity: 0, clearcoat: 1, clearcoatRoughness: 0.1, clearcoatNormalMap: bumps });
  const camera = cameraAbove(1, 1);
  const underLamp = (...others: Mesh[]) => sceneOf(floor(coat, 1), placed(new PointLight(0xffffff, 150), [1, 1, 6]), placed(areaLight('rect', 9, 9, 0.5), [0, 0, 3]), ...others);

  function underSun() {
    // The middle of the map's last quarter lies along +Z.
    const environment = byteTexture(128, (x, y) => Array(3).fill(x === 94 && y === 66 ? 255 : 0));
    return Object.assign(sceneOf(floor(coat, 1), placed(areaLight('rect', 9, 9, 0.5), [0, 0, 3])), { environment: Object.assign(environment, { mapping: EquirectangularReflectionMapping }), environmentIntensity: 2000 });
  }

  function inShadow() {
    const blocked = placed(new PointLight(0xffffff, 150), [-3, 0, 6]);
    return sceneOf(floor(coat, 1), blocked, placed(floor(undefined, 2), [-2, 0, 4]), placed(new PointLight(0xffffff, 20), [1, 1, 3]));
  }

  it.each([['a point light', underLamp], ["an environment's sun", underSun], ['a weak light, in the shadow of a strong one', inShadow]])('are kept under %s', async (_, sceneWith) => {
    const scene = sceneWith();
    const truth = await trace(scene, camera, { samples: 512, seed: 1 });
    for (const [samples, share] of [[2, 0.3], [4, 0.3], [16, 0.8], [64, 1]]) {
      const [raw, denoised] = await rawAndDenoised({ scene, camera }, samples);
      expect(error(denoised, truth), `${samples} samples`).toBeLessThan(share * error(raw, truth));
    }
  });

  it('are not printed into a shadow', async () => {
    const reds = channel(await trace(underLamp(placed(floor(undefined, 2), [0.7, 0.7, 4])), camera, { samples: 4, denoise: true }));
    expect(Math.max(...reds)).toBeLessThan(1.5 * estimate(reds).mean);
  });
});

it.each([
  [512, 'glints that the guides have hardly found', 1.02, 5353, 'panel'],
  [512, 'a clean outline before a noisy shadow', 1.05, 9009, 'shadows'],
  [64, 'a faint, fine relief', 1.02, 5365, 'panel'],
] as const)('at %i samples leaves %s at most %f of the raw error', async (samples, _, share, seed, kind) => {
  expect(await errorKept(kind, seed, samples, 2048)).toBeLessThan(share);
});

it("keeps a ball's glint where a polished floor reflects it", async () => {
  const ball = placed(new Mesh(exactSphere(0.6), physical({ color: 0xc02020, roughness: 0.15 })), [0, 0, 0.6]);
  const lights = [placed(new PointLight(0xffffff, 40), [2, 1, 3]), placed(areaLight('rect', 2, 2, 1.5), [-1, -1, 3])];
  const scene = sceneOf(floor(physical({ color: 0x406080, roughness: 0.1 })), ball, ...lights);
  const greens = channel(await trace(scene, cameraAt([0, -2, 2]), { samples: 16, denoise: true }), 1);
  // 32,768 raw samples give it 1.0, and the floor about it 0.1.
  const glint = greens[11 * SIZE + 35];
  expect(glint).toBeGreaterThan(0.5);
  expect(glint).toBeLessThan(2);
});
