import { Color, DirectionalLight, type Material, Mesh, NeutralToneMapping, type Object3D, type Scene, SphereGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { exactSphere, ShadowCatcher, skyTexture } from '../../src/core';
import { areaLight, cameraAbove, cameraAt, floor, grey, matte, peakedEnvironment, physical, placed, sceneOf, surrounded } from '../support/props';
import { readCanvas } from '../support/renderers';
import { channel, estimate, expectMean } from '../support/statistics';
import { sharedTracer } from '../support/tracing';

const SIZE = 32;
const { renderer, trace } = sharedTracer(SIZE);

/** At z = 0, facing +Z. */
const catcher = (values: Partial<ShadowCatcher> = {}) => placed(Object.assign(new ShadowCatcher(), { underContent: false }, values), [0, 0, 0], [Math.PI / 2, 0, 0]);
const ball = (material: Material = matte(0.5)) => placed(new Mesh(exactSphere(1), material), [0, 0, 2]);
const sun = (x: number, intensity = 1) => placed(new DirectionalLight(0xffffff, intensity), [x, 0, 1]);
const underSky = (...objects: Object3D[]) => Object.assign(sceneOf(...objects), { environment: skyTexture(grey(1), grey(1)) });
/** Sees the point under the ball, from beneath it. */
const beneath = cameraAbove(0.01, 0.5);
const mean = async (scene: Scene, index = 3) => estimate(channel(await trace(scene, beneath), index));

describe('W1: a shadow catcher', () => {
  it('is as opaque as the share of the sky that is hidden, times its opacity', async () => {
    expectMean(await mean(underSky(ball(), catcher())), 0.25);
    expectMean(await mean(underSky(ball(), catcher({ opacity: 0.5 }))), 0.125);
  });

  it('dims a traced background by as much', async () => {
    expectMean(await mean(surrounded(sceneOf(ball(), catcher())), 0), 0.75);
  });

  it('is as dark as a real floor under mixed light, but for the small bias of resampling', async () => {
    const lit = (...objects: Object3D[]) =>
      Object.assign(sceneOf(sun(2), placed(areaLight('rect', 2, 2, 5), [1.5, 0, 4]), ...objects), { environment: peakedEnvironment(), environmentIntensity: 0.5 });
    const [open, shaded] = [await mean(lit(floor()), 0), await mean(lit(floor(), ball(matte(0))), 0)];
    expectMean(await mean(lit(ball(), catcher())), 1 - shaded.mean / open.mean, 0.05);
  });

  it('is wholly clear away from a shadow, out to the horizon', async () => {
    const pixels = await trace(sceneOf(placed(ball(), [0, -20, 2]), sun(0.3), catcher()), cameraAt([0, -5, 1], 90), { denoise: true, samples: 4 });
    expect(Math.max(...pixels)).toBe(0);
  });

  it('darkens a white page by the light that it takes, and leaves no outline at the edge of the canvas', async () => {
    await trace(underSky(ball(), catcher()), beneath, { denoise: true });
    const alphas = readCanvas(renderer).filter((_, i) => i % 4 === 3);
    // Three quarters of white, in sRGB, is 225.
    expect(Math.abs(255 - alphas[(SIZE * SIZE + SIZE) / 2] - 225)).toBeLessThan(4);
    expect(Math.max(...alphas.subarray(0, SIZE))).toBeLessThanOrEqual(2);
  });

  it('gives the content no light and takes none away', async () => {
    const seen = async (...objects: Object3D[]) => (await trace(underSky(ball(), ...objects), cameraAbove(1, 5), { samples: 4 }))[0];
    expect(await seen(catcher())).toBe(await seen());
  });

  it('reflects the content by its reflectivity', async () => {
    const pixels = await trace(sceneOf(ball(matte(0, 2)), catcher({ reflectivity: 0.3, roughness: 0, opacity: 0 })), beneath);
    expectMean(estimate(channel(pixels)), 0.6);
    expectMean(estimate(channel(pixels, 3)), 0.3);
  });

  it.each([['small', 8], ['large', 200]])('lies under the lowest point of a %s tilted mesh by default', async (_, segments) => {
    const mesh = placed(new Mesh(new SphereGeometry(1, segments, segments), matte(0.5)), [0, 7, 0], [0, 0, Math.PI / 4]);
    // Seen from below the mesh and lit from the side, the shadow of its middle falls ten times its height away.
    const light = placed(new DirectionalLight(), [-10, 1, 0]);
    const camera = placed(cameraAbove(40, 0), [0, 6.5, 0], [-Math.PI / 2, 0, 0]);
    const alphas = channel(await trace(sceneOf(mesh, light, new ShadowCatcher()), camera, { samples: 16 }), 3);
    const middle = alphas.reduce((total, alpha, i) => total + alpha * (((i % SIZE) + 0.5) / SIZE - 0.5) * 40, 0) / alphas.reduce((total, alpha) => total + alpha);
    expect(Math.abs(middle - 10)).toBeLessThan(1);
  });
});

describe('M7: glass over a page', () => {
  const amber = () => ball(physical({ transmission: 1, thickness: 1, roughness: 0, ior: 1, color: new Color(0.9, 0.6, 0.2) }));
  const overhead = cameraAbove(0.5, 5);

  it('lets the page through, and has its tint over white and over a colour', async () => {
    const scene = underSky(amber());
    const [red, green, blue, alpha] = await trace(scene, overhead, { samples: 4 });
    expect([red + 1 - alpha, green + 1 - alpha, blue + 1 - alpha, 1 - alpha]).toEqual([0.9, 0.6, 0.2, 0.2].map((value) => expect.closeTo(value, 4)));
    scene.background = new Color(0.5, 0, 1);
    expect([...(await trace(scene, overhead, { samples: 4 })).subarray(0, 4)]).toEqual([0.45, 0, 0.2, 1].map((value) => expect.closeTo(value, 4)));
  });

  it('stays clear when it disperses', async () => {
    const gem = (dispersion: number) => trace(sceneOf(ball(physical({ transmission: 1, thickness: 1, roughness: 0, dispersion }))), overhead);
    expectMean(estimate(channel(await gem(1), 3)), estimate(channel(await gem(0), 3)).mean, 0.02);
  });

  it('keeps all light when frosted, between the page and the environment', async () => {
    const pixels = await trace(underSky(ball(physical({ transmission: 1, thickness: 1, roughness: 0.4 }))), overhead, { bounces: 64 });
    expectMean(estimate(channel(pixels).map((red, i) => red + 1 - pixels[4 * i + 3])), 1, 0.01);
  });

  it('keeps its highlights on the canvas, with no colour above its alpha', async () => {
    renderer.toneMapping = NeutralToneMapping;
    await trace(sceneOf(ball(physical({ transmission: 1, thickness: 1, roughness: 0 })), placed(areaLight('rect', 4, 4, 30), [0, 0, 6])), cameraAbove(2.5, 5));
    const bytes = readCanvas(renderer);
    expect(bytes[4 * (SIZE * SIZE + SIZE) / 2]).toBeGreaterThan(230);
    expect(bytes.every((byte, i) => byte <= bytes[i | 3])).toBe(true);
  });
});
