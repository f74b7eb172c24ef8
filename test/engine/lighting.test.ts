import { AmbientLight, BackSide, DirectionalLight, HemisphereLight, IcosahedronGeometry, Mesh, type Object3D, PlaneGeometry, PointLight, RectAreaLight, type Scene, SpotLight, Vector3, MathUtils } from 'three';
import { describe, expect, it } from 'vitest';
import { exactDisk, exactPlane, exactSphere, skyTexture } from '../../src/core';
import { areaLight, byteTexture, cameraAbove, cameraAt, floor, grey, matte, placed, sceneOf, surrounded } from '../support/props';
import { channel, estimate, expectMean } from '../support/statistics';
import { sharedTracer } from '../support/tracing';

const { trace } = sharedTracer(32);

const ALBEDO = 0.5;

/** At the origin of a floor, read off a patch so small that all its pixels are alike. */
async function irradianceIn(scene: Scene, tracing = trace) {
  const data = await tracing(scene.add(floor(matte(ALBEDO))), cameraAbove(1e-4, 0.01), { bounces: 1 });
  return estimate(channel(data).map((radiance) => (radiance * Math.PI) / ALBEDO));
}
const irradianceFrom = (...lights: Object3D[]) => irradianceIn(sceneOf(...lights));

/** Lambert's formula, for a level 2 by 1 rectangle of radiance 1. */
function underRectangle(x: number, height: number): number {
  const corners = [[-1, -0.5], [1, -0.5], [1, 0.5], [-1, 0.5]].map(([u, v]) => new Vector3(x + u, v, height));
  return corners.reduce((total, a, i) => total + 0.5 * a.angleTo(corners[(i + 1) % 4]) * a.clone().cross(corners[(i + 1) % 4]).normalize().z, 0);
}

/** For a level disk of radius 1 and radiance 1. */
function underDisk(x: number, height: number): number {
  const squared = x * x + height * height;
  return 0.5 * Math.PI * (1 - (squared - 1) / Math.sqrt((squared + 1) ** 2 - 4 * x * x));
}

describe.each([[0, 0.05], [0.9, 0.2], [2, 1], [1, 6], [10, 300]])('a floor under a light %f aside and %f above', (x, height) => {
  it.each([
    ['a rectangle', () => areaLight('rect', 2, 1), underRectangle],
    ["three's RectAreaLight", () => new RectAreaLight(0xffffff, 1, 2, 1), underRectangle],
    ['a disk', () => areaLight('disk', 2, 2), underDisk],
    ['an emissive quad', () => new Mesh(new PlaneGeometry(2, 1), matte(0, 1)), underRectangle],
    ['an emissive disk', () => new Mesh(exactDisk(), matte(0, 1)), underDisk],
  ])('is as bright as the closed form for %s', async (_, build, closedForm) => {
    expectMean(await irradianceFrom(placed<Object3D>(build(), [x, 0, height])), closedForm(x, height));
  });
});

describe('a floor', () => {
  it.each([[0, 1.05], [2, 3], [100, 1000]])('is lit by an emissive sphere at x = %f, z = %f as by a point', async (x, z) => {
    expectMean(await irradianceFrom(placed(new Mesh(exactSphere(), matte(0, 1)), [x, 0, z])), (Math.PI * z) / Math.hypot(x, z) ** 3);
  });

  it('gets a whole sky of light from an endless emissive ceiling', async () => {
    expectMean(await irradianceFrom(placed(new Mesh(exactPlane(), matte(0, 1)), [0, 0, 1])), Math.PI);
  });

  it('gets nothing from the back of an area light, which casts no shadow either', async () => {
    expectMean(await irradianceFrom(placed(areaLight('rect', 2, 2), [0, 0, 1], [Math.PI, 0, 0]), placed(new DirectionalLight(), [0, 0, 5])), 1);
  });

  it.each([[2, 0], [1, 0], [0, 0], [2, 8]])('is lit by a point light in candela, with decay %f and range %f', async (decay, range) => {
    const fade = range ? (1 - (5 / range) ** 4) ** 2 : 1;
    expectMean(await irradianceFrom(placed(new PointLight(0xffffff, 7, range, decay), [3, 0, 4])), (7 * 0.8 * fade) / 5 ** decay);
  });

  it.each([0, 0.35, 0.45, 0.7])("is lit by three's falloff at %f radians from a spot's axis", async (angle) => {
    const spot = placed(new SpotLight(0xffffff, 7, 0, 0.6, 0.5), [0, 0, 2]);
    const edge = MathUtils.smoothstep(Math.cos(angle), Math.cos(0.6), Math.cos(0.3));
    expectMean(await irradianceFrom(spot, placed(spot.target, [2 * Math.tan(angle), 0, 0])), (7 / 4) * edge);
  });

  it('is lit by a directional light in lux', async () => {
    expectMean(await irradianceFrom(placed(new DirectionalLight(0xffffff, 3), [3, 0, 4])), 3 * 0.8);
  });

  it('gets the intensity of an ambient light as irradiance', async () => {
    expectMean(await irradianceFrom(new AmbientLight(0xffffff, 3)), 3);
  });

  it('gets a blend of sky and ground from a tilted hemisphere light', async () => {
    expectMean(await irradianceFrom(placed(new HemisphereLight(grey(1), grey(0.2), 3), [3, 0, 4])), 3 * MathUtils.lerp(0.2, 1, 0.9));
  });

  it('gets five sixths of the light from the top of a graded sky', async () => {
    const scene = surrounded(sceneOf(), skyTexture(grey(0), grey(1)));
    scene.environmentRotation.x = Math.PI / 2;
    // Half floats hold three digits.
    expectMean(await irradianceIn(scene), (5 / 6) * Math.PI, 2e-3);
  });

  it.each([
    ['an area light', () => areaLight('rect', 2, 1), underRectangle(2, 1)],
    ['a point light', () => new PointLight(), 5 ** -1.5],
  ])('gets all the light of %s set flush in the ceiling', async (_, build, expected) => {
    expectMean(await irradianceFrom(placed(floor(), [0, 0, 1]), placed<Object3D>(build(), [2, 0, 1])), expected);
  });

  it.each([
    ['is 30% opaque', { transparent: true, opacity: 0.3 }, 0.3],
    ['has half cut out', { alphaTest: 0.5, alphaMap: byteTexture(2, (x) => [0, 255 * x, 0]) }, 0.5],
  ])('gets that share of the light of an emitter that %s', async (_, values, share) => {
    for (const [geometry, closedForm] of [[new PlaneGeometry(2, 1), underRectangle], [exactDisk(), underDisk]] as const) {
      expectMean(await irradianceFrom(placed(new Mesh(geometry, Object.assign(matte(0, 1), values)), [0, 0, 2])), share * closedForm(0, 2));
    }
  });

  it('gets the sum of many lights', async () => {
    const points = Array.from({ length: 30 }, (_, i) => placed(new PointLight(0xffffff, 1 + i), [Math.cos(i) * i, Math.sin(i) * i, 1 + (i % 4)]));
    const fromPoints = points.reduce((total, { position, intensity }) => total + (intensity * position.z) / position.length() ** 3, 0);
    const others = [placed(new DirectionalLight(), [3, 0, 4]), placed(new DirectionalLight(), [-4, 0, 3]), placed(areaLight('rect', 2, 1), [2, 0, 1])];
    expectMean(await irradianceFrom(...points, ...others), fromPoints + 0.8 + 0.6 + underRectangle(2, 1));
  });
});

describe.each([
  ['an exact sphere', () => exactSphere()],
  ['a mesh', () => new IcosahedronGeometry(1, 1)],
])('inside %s that emits 1 and reflects half', (_, geometry) => {
  const room = () => sceneOf(new Mesh(geometry(), Object.assign(matte(0.5, 1), { side: BackSide, flatShading: true })));
  const seen = async (...args: Parameters<typeof trace>) => estimate(channel(await trace(...args)));

  it.each([0, 1, 2, 3, 16])('each of %i bounces adds half of the last', async (bounces) => {
    expectMean(await seen(room(), cameraAt([0.2, 0.1, 0.4]), { bounces }), 2 - 0.5 ** bounces);
  });

  it('direct and indirect light add up to the whole', async () => {
    expectMean(await seen(room(), cameraAt([0.2, 0.1, 0.4]), { view: 'direct' }), 1.5);
    expectMean(await seen(room(), cameraAt([0.2, 0.1, 0.4]), { view: 'indirect' }), 0.5);
  });

  it.each([[1e-6, 0], [1e6, 0], [1, 1e7]])('it is as bright at scale %f, %f from the origin', async (scale, away) => {
    const scene = room();
    placed(scene.children[0], [away, away, away], [1, 2, 3], [scale, 0.7 * scale, scale]);
    const camera = Object.assign(placed(cameraAt([0, 0, 1]), [away, away, away]), { near: 0.01 * scale, far: 10 * scale });
    camera.updateProjectionMatrix();
    expectMean(await seen(scene, camera), 2);
  });
});

describe('a planted error', () => {
  const planted = sharedTracer(32, [[/shadowRadiance = pathThroughput(?= \*)/, '$& * 1.01']]);

  it('of 1% in light sampling is caught', async () => {
    const measured = await irradianceIn(sceneOf(placed(areaLight('rect', 2, 1), [2, 0, 1])), planted.trace);
    expect(() => expectMean(measured, underRectangle(2, 1))).toThrow();
  });
});
