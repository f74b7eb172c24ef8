import {
  BackSide, CanvasTexture, CubeCamera, CubeTexture, EquirectangularReflectionMapping, HalfFloatType, LinearFilter, Mesh, MeshBasicMaterial, NeutralToneMapping,
  PMREMGenerator, type Scene, SphereGeometry, SpotLight, SRGBColorSpace, type Texture, UVMapping, WebGLCubeRenderTarget,
} from 'three';
import { describe, expect, it } from 'vitest';
import { exactSphere } from '../../src/core';
import { byteTexture, cameraAbove, cameraAt, floor, matte, peakedEnvironment, physical, placed, sceneOf } from '../support/props';
import { rasterPixels, readCanvas } from '../support/renderers';
import { meanDifference } from '../support/statistics';
import { sharedTracer } from '../support/tracing';

const { renderer, tracer, trace } = sharedTracer(48);
const smooth = { magFilter: LinearFilter, minFilter: LinearFilter };

/** Smooth, and different in every direction. */
function swirl(phase = 0, width = 128, height = 64) {
  const canvas = new OffscreenCanvas(width, height);
  const bytes = new Uint8ClampedArray(width * height * 4).map((_, i) => {
    const [u, v] = [((i >> 2) % width) / width, i / 4 / width / height];
    return [128 + 120 * Math.sin(2 * Math.PI * u + phase) * Math.sin(Math.PI * v), 255 * v, 128 + 120 * Math.cos(2 * Math.PI * u + phase) * Math.sin(Math.PI * v), 255][i % 4];
  });
  canvas.getContext('2d')!.putImageData(new ImageData(bytes, width), 0, 0);
  return canvas;
}
const photo = (values: Partial<Texture> = {}) => Object.assign(new CanvasTexture(swirl()), { colorSpace: SRGBColorSpace, mapping: EquirectangularReflectionMapping }, values);
const cube = () => Object.assign(new CubeTexture([0, 1, 2, 3, 4, 5].map((face) => swirl(face, 64, 64))), { colorSpace: SRGBColorSpace, needsUpdate: true });
const room = () => sceneOf(new Mesh(new SphereGeometry(5), new MeshBasicMaterial({ map: photo({ mapping: UVMapping }), side: BackSide })));

function captured(scene: Scene) {
  const target = new WebGLCubeRenderTarget(64, { type: HalfFloatType });
  const capture = () => new CubeCamera(0.1, 10, target).update(renderer, scene);
  capture();
  return { texture: target.texture, capture };
}

describe('L2: an environment lights the scene as in raster, turned and scaled', () => {
  it.each<[string, () => Texture]>([
    ['an sRGB photograph', photo],
    ['a cube of images', cube],
    ['a PMREM', () => new PMREMGenerator(renderer).fromScene(room()).texture],
    ['a captured cube', () => captured(room()).texture],
  ])('%s', async (_, make) => {
    const [scene, camera] = [sceneOf(new Mesh(exactSphere(), physical({ metalness: 1, roughness: 0 }))), cameraAt([1, 1, 2.5], 25)];
    Object.assign(scene, { environment: make(), environmentIntensity: 0.7 }).environmentRotation.set(0.3, 1, 0.2);
    expect(meanDifference(await trace(scene, camera, { samples: 8 }), rasterPixels(renderer, scene, camera))).toBeLessThan(0.012);
  });
});

it('keeps its samples when an environment is captured again to the same picture, and not when it differs', async () => {
  const [studio, scene, camera] = [room(), sceneOf(floor()), cameraAbove(1, 1)];
  const { texture, capture } = captured(studio);
  scene.environment = texture;
  await trace(scene, camera, { samples: 4 });
  capture();
  tracer.advance(scene, camera);
  expect(tracer.status.phase).toBe('complete');
  studio.rotateY(0.05);
  capture();
  tracer.advance(scene, camera);
  expect(tracer.status.phase).toBe('rendering');
});

describe('a background shows on the canvas as in raster', () => {
  const hdr = () => Object.assign(peakedEnvironment(), smooth);

  it.each<[string, () => Texture, number, number]>([
    ['an sRGB panorama, with no tone mapping', photo, 0, 1],
    ['a cube', cube, 0, 1.5],
    ['a flat image', () => photo({ mapping: UVMapping }), 0, 1],
    ['a blurred sRGB panorama', photo, 0.7, 1.5],
    ['a blurred HDR panorama', hdr, 0.5, 4],
  ])('%s', async (_, make, backgroundBlurriness, tolerance) => {
    Object.assign(renderer, { toneMapping: NeutralToneMapping, toneMappingExposure: 0.5 });
    const [scene, camera] = [sceneOf(), cameraAt([0.5, -0.3, -3], 80)];
    Object.assign(scene, { environment: cube(), background: make(), backgroundIntensity: 0.8, backgroundBlurriness }).backgroundRotation.set(0.1, 0.3, 0);
    renderer.render(scene, camera);
    const raster = readCanvas(renderer);
    await trace(scene, camera, { samples: 4 });
    expect(meanDifference(readCanvas(renderer), raster)).toBeLessThan(tolerance);
  });
});

it('projects the map of a spot light, with its penumbra, range and decay, as in raster', async () => {
  const spot = placed(new SpotLight(0xffffff, 6, 5, 0.5, 0.4, 1), [0.5, 0.4, 2]);
  spot.map = Object.assign(byteTexture(8, (x, y) => [35 * x, 35 * y, 100]), smooth);
  const [scene, camera] = [sceneOf(floor(matte(1)), spot), cameraAbove(2, 1)];
  expect(meanDifference(await trace(scene, camera, { samples: 8 }), rasterPixels(renderer, scene, camera))).toBeLessThan(0.003);
});
