import { type Camera, Mesh, MeshBasicMaterial, OrthographicCamera, type Scene } from 'three';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { errorsOf } from '../../bench/converge/errors';
import { drawChange, orbit, pretendSpeed } from '../../bench/converge/frames';
import { exactSphere, type PathTracer, type Settings } from '../../src/core';
import { GlLog } from '../support/glLog';
import { areaLight, cameraAt, floor, matte, physical, placed, sceneOf } from '../support/props';
import { readCanvas } from '../support/renderers';
import { channel, expectFinite, largestDifference, sum } from '../support/statistics';
import { drawUntil, finish, nextFrame, ownTracer, sharedTracer } from '../support/tracing';

const SIZE = 64;
/** In samples a pixel that fit in a frame. */
const SPEEDS = { fast: 4, slow: 0.3, tooSlow: 0.01 };
const SETTINGS = { denoise: true, samples: 40 };
const { renderer, trace } = sharedTracer(SIZE);
const log = new GlLog(renderer);

/** A dark ball and a pale one, on a floor that fills the view, with +Y up. */
function stage(orthographic = false) {
  const ball = placed(new Mesh(exactSphere(0.35), matte(0.05)), [0.4, 0.35, 0.5]);
  const light = placed(areaLight('rect', 2, 2, 6), [0.5, 2.5, 0], [-Math.PI / 2, 0, 0]);
  const scene = sceneOf(placed(floor(matte(0.6), 40), [0, 0, 0], [-Math.PI / 2, 0, 0]), placed(new Mesh(exactSphere(0.5), matte(0.8)), [-0.5, 0.5, -0.3]), ball, light);
  const camera = cameraAt([0, 2, 3]);
  const flat = placed(new OrthographicCamera(-1.3, 1.3, 1.3, -1.3, 0.1, 20), [0, 2, 3], [camera.rotation.x, 0, 0]);
  return { scene, camera: (orthographic ? flat : camera) as typeof camera, ball };
}

const unlit = (color: number, radius: number, position: [number, number, number]) => placed(new Mesh(exactSphere(radius), new MeshBasicMaterial({ color })), position);
const pictureOf = (data: Float32Array) => ({ width: SIZE, height: SIZE, data });
const brightness = () => sum(readCanvas(renderer).filter((_, i) => i % 4 === 1));
const fresh = (scene: Scene, camera: Camera, settings: Partial<Settings> = {}) => finish(ownTracer(renderer, { ...SETTINGS, ...settings }), scene, camera);

async function converged(view: ReturnType<typeof stage>, settings: Partial<Settings> = {}): Promise<PathTracer> {
  const tracer = ownTracer(renderer, { ...SETTINGS, ...settings });
  await tracer.render(view.scene, view.camera);
  return tracer;
}

async function atSpeed<T>(speed: number, work: () => Promise<T>): Promise<T> {
  const stop = pretendSpeed(speed * SIZE ** 2);
  onTestFinished(stop);
  return work().finally(stop);
}

beforeAll(async () => {
  const { scene, camera } = stage();
  await trace(scene, camera, { samples: 1, denoise: true });
});

describe.each(['fast', 'slow'] as const)('on a %s device', (device) => {
  const speed = SPEEDS[device];

  it.each([false, true])('the first frame after an orbit has a quarter of the error of a cold one, with orthographic %s', async (orthographic) => {
    const view = stage(orthographic);
    const tracer = await converged(view, { samples: 256 });
    orbit(view, 2);
    expect(await atSpeed(speed, () => drawChange(tracer, view))).toBe(true);
    const { samples } = tracer.status;
    expect(samples > 0).toBe(device === 'fast');
    const warm = await tracer.readPixels();
    const cold = pictureOf(await fresh(view.scene, view.camera, { samples: Math.max(samples, 1) }));
    const reference = async (seed: number) => pictureOf(await fresh(view.scene, view.camera, { denoise: false, samples: 128, seed }));
    const references = [await reference(1), await reference(2)] as const;
    expect(errorsOf(warm, ...references).whole / errorsOf(cold, ...references).whole).toBeLessThan(0.25);
  });

  it('neither an orbit nor a moving object leaves a trail or a flash, and the final picture is a fresh one', async () => {
    const view = stage();
    const { scene, camera, ball } = view;
    const tracer = await converged(view);
    let last = brightness();
    function expectNoFlash() {
      const now = brightness();
      expect(Math.abs(now / last - 1)).toBeLessThan(0.04);
      last = now;
    }

    for (const move of [() => orbit(view, 4), () => (ball.position.x -= 0.1)]) {
      await atSpeed(speed, async () => {
        for (let frame = 0; frame < 6; frame++) {
          move();
          expect(await drawChange(tracer, view)).toBe(true);
          expectNoFlash();
        }
      });
      const { data } = await tracer.readPixels();
      expectFinite(data);
      await drawUntil(tracer, scene, camera, () => (expectNoFlash(), tracer.status.phase === 'complete'));
      const [final, shown] = [(await tracer.readPixels()).data, readCanvas(renderer)];
      expect(largestDifference(final, await fresh(scene, camera))).toBe(0);
      expect(largestDifference(shown, readCanvas(renderer))).toBe(0);

      // A trail of the dark ball would be far too dark, among pixels that are all lit.
      const [moving, still] = [channel(data), channel(final)];
      const isLit = (i: number) => [-1, 0, 1, -SIZE, SIZE].every((step) => still[i + step] > 0.25);
      expect(moving.filter((value, i) => isLit(i) && value < 0.5 * still[i]).length).toBeLessThan(5);
    }
  });
});

it('a reflection in a dark coat slides with an orbit', async () => {
  const lacquer = physical({ color: 0x200000, roughness: 1, specularIntensity: 0, clearcoat: 1 });
  const lights = [-60, 0, 60].map((x) => placed(areaLight('rect', 30, 200, 10), [x, 0, 100]));
  const view = { ...stage(), scene: sceneOf(new Mesh(exactSphere(1), lacquer), ...lights), camera: cameraAt([0, 0, 3]) };
  const tracer = await converged(view, { samples: 512 });
  const before = await tracer.readPixels();
  orbit(view, 4);
  expect(await atSpeed(SPEEDS.slow, () => drawChange(tracer, view))).toBe(true);
  const warm = await tracer.readPixels();
  const reference = async (seed: number) => pictureOf(await fresh(view.scene, view.camera, { denoise: false, samples: 256, seed }));
  const references = [await reference(1), await reference(2)] as const;
  // Carried along with the surface, it would be further off than if it had stayed put.
  expect(errorsOf(warm, ...references).whole / errorsOf(before, ...references).whole).toBeLessThan(0.8);
});

it('dissolves to raster while a device is too slow, and back at rest', async () => {
  const view = stage();
  const tracer = await converged(view, { samples: 200 });
  const levels = [brightness()];
  await atSpeed(SPEEDS.tooSlow, async () => {
    orbit(view, 1);
    // Raster only, so that the two pictures are far apart.
    view.scene.overrideMaterial = new MeshBasicMaterial({ color: 0 });
    for (const start = performance.now(); levels.length < 6 || performance.now() - start < 300; await nextFrame()) {
      orbit(view, 0.2);
      expect(await drawChange(tracer, view)).toBe(false);
      levels.push(brightness());
    }
  });
  expect(levels.at(-1)).toBe(0);
  await drawUntil(tracer, view.scene, view.camera, () => (levels.push(brightness()), tracer.status.phase === 'complete'));
  expect(largestDifference(levels.slice(1), levels.slice(0, -1))).toBeLessThan(0.4 * levels[0]);
  expect(largestDifference((await tracer.readPixels()).data, await fresh(view.scene, view.camera, { samples: 200 }))).toBe(0);
});

it.each<[string, Partial<Settings>]>([['the denoiser is off', { denoise: false }], ['one sample is all that is wanted', { samples: 1 }]])(
  'reuses nothing where %s', async (_, settings) => {
    const view = stage();
    const tracer = await converged(view, settings);
    orbit(view, 2);
    await atSpeed(SPEEDS.fast, () => drawChange(tracer, view));
    const { samples } = tracer.status;
    expect(largestDifference((await tracer.readPixels()).data, await fresh(view.scene, view.camera, { ...settings, samples }))).toBe(0);
  });

it('holds memory for a move only until the picture is finished', async () => {
  const view = stage();
  const tracer = await converged(view);
  const textures = () => [...log.alive.values()].filter((kind) => kind === 'Texture').length;
  const before = textures();
  orbit(view, 2);
  await atSpeed(SPEEDS.slow, () => drawChange(tracer, view));
  expect(textures()).toBeGreaterThan(before);
  await drawUntil(tracer, view.scene, view.camera);
  expect(textures()).toBe(before);
});

it.each([1.2, SPEEDS.slow])('an outline does not drag along what was behind it, at a speed of %s', async (speed) => {
  // The red ball starts just behind the white one's edge, and the orbit parts them.
  const view = { scene: sceneOf(unlit(0xffffff, 0.4, [0, 0, 1]), unlit(0xff0000, 1.2, [0, 0, -3]), unlit(0x0000ff, 20, [0, 0, -30])), camera: cameraAt([0, 0, 3]) };
  view.scene.children[1].scale.setScalar(1.25);
  const tracer = await converged({ ...stage(), ...view });
  orbit(view, 8);
  expect(await atSpeed(speed, () => drawChange(tracer, view))).toBe(true);
  const [warm, still] = [(await tracer.readPixels()).data, await fresh(view.scene, view.camera)];
  const stain = sum(channel(warm).map((red, i) => (still[4 * i] < 0.02 ? red : 0)));
  // Taking the past on trust gives 45.
  expect(stain).toBeLessThan(10);
});

describe('outlines over a clear background', () => {
  const twoBalls = () => ({ scene: sceneOf(unlit(0x804020, 0.5, [0.3, 0, 0.6]), unlit(0x204080, 0.1, [-0.7, 0.5, -0.5])), camera: cameraAt([0, 0, 3]) });

  /** The error in the coverage of what `tracer` shows, over that of a cold first frame. */
  async function coverageError(tracer: PathTracer, { scene, camera }: ReturnType<typeof twoBalls>): Promise<number> {
    const { data } = await tracer.readPixels();
    const still = channel(await fresh(scene, camera, { samples: 256 }), 3);
    const errorOf = (pixels: Float32Array) => sum(channel(pixels, 3).map((coverage, i) => (coverage - still[i]) ** 2));
    return errorOf(data) / errorOf(await fresh(scene, camera, { samples: 1 }));
  }

  it('stay sharp and in place in a run of sketches', async () => {
    const view = twoBalls();
    const tracer = await converged({ ...stage(), ...view });
    await atSpeed(SPEEDS.slow, async () => {
      for (let frame = 0; frame < 10; frame++) {
        orbit(view, 1.5);
        expect(await drawChange(tracer, view)).toBe(true);
      }
    });
    expect(await coverageError(tracer, view)).toBeLessThan(0.25);
  });

  it('stay smooth as the first sample takes over from the sketch of a moved object', async () => {
    const view = twoBalls();
    const tracer = await converged({ ...stage(), ...view });
    view.scene.children[0].position.x -= 0.3;
    await atSpeed(SPEEDS.slow, async () => {
      await drawChange(tracer, view);
      await drawUntil(tracer, view.scene, view.camera, () => tracer.status.samples > 0);
    });
    expect(tracer.status.samples).toBe(1);
    expect(await coverageError(tracer, view)).toBeLessThan(0.4);
  });
});
