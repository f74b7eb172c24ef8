import { Color, Mesh, ReinhardToneMapping, SphereGeometry } from 'three';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { BVH } from 'three-mesh-bvh';
import { GlLog } from '../support/glLog';
import { byteTexture, matte, placed, stillLife } from '../support/props';
import { readCanvas } from '../support/renderers';
import { largestDifference } from '../support/statistics';
import { drawUntil, sharedTracer } from '../support/tracing';

const SIZE = 24;
const SAMPLES = 4;
const { renderer, tracer, trace } = sharedTracer(SIZE);
const log = new GlLog(renderer);

const { scene, camera, ball, light } = stillLife();
const map = byteTexture(4, (x, y) => [60 * x, 60 * y, 200]);
const large = placed(new Mesh(new SphereGeometry(0.3, 160, 80), Object.assign(matte(0.7), { map })), [0.6, -0.4, 0.4]);
const TRIANGLES = large.geometry.index!.count / 3;
const extra = placed(ball.clone(), [-0.6, 0, 0.6]);
scene.add(large);

/** What a change costs, from the next frame until the picture is finished again. */
async function costOf(change: () => unknown) {
  const builds = vi.spyOn(BVH.prototype as unknown as { init(): void }, 'init');
  onTestFinished(() => builds.mockRestore());
  const before = readCanvas(renderer);
  let fewestSamples = tracer.status.samples;
  const leave = tracer.subscribe(({ samples }) => (fewestSamples = Math.min(fewestSamples, samples)));
  const work = await log.during(async () => {
    change();
    // Paused for a frame, in which a restart would otherwise make up all its samples unseen.
    tracer.pause();
    tracer.advance(scene, camera);
    tracer.resume();
    await drawUntil(tracer, scene, camera, () => tracer.isSettled);
  });
  leave();
  const largestTree = Math.max(0, ...builds.mock.contexts.map((tree) => (tree as { primitiveBuffer: Uint32Array }).primitiveBuffer.length));
  return { ...work, restarted: fewestSamples === 0, shows: largestDifference(before, readCanvas(renderer)) > 0, rebuiltMesh: largestTree > 100, uploadedMesh: work.uploadedTexels > TRIANGLES };
}

beforeEach(async () => {
  await trace(scene, camera, { samples: SAMPLES, denoise: true });
  // Raster compiles its own programs once, and the log should not count those.
  renderer.render(scene, camera);
  await drawUntil(tracer, scene, camera);
});

describe('nothing is drawn', () => {
  it.each<[string, () => unknown]>([
    ['for a finished picture', () => {}],
    ['when equal values are set again', () => {
      tracer.set({ samples: SAMPLES, seed: 0 });
      ball.material.color = ball.material.color.clone();
      ball.material.needsUpdate = true;
      ball.position.copy(ball.position.clone());
      camera.updateProjectionMatrix();
    }],
    ['when a hidden object is added', () => scene.add(Object.assign(ball.clone(), { visible: false }))],
  ])('%s', async (_, change) => {
    expect(await costOf(change)).toMatchObject({ draws: 0, links: 0, uploadedTexels: 0, restarted: false });
  });
});

describe('the samples are kept, and the canvas follows', () => {
  it.each<[string, () => unknown]>([
    ['the denoiser', () => tracer.set({ denoise: false })],
    ['tone mapping', () => (renderer.toneMapping = ReinhardToneMapping)],
    ['exposure', () => (renderer.toneMappingExposure = 2)],
    ['more samples', () => tracer.set({ samples: 2 * SAMPLES })],
  ])('%s', async (_, change) => {
    expect(await costOf(change)).toMatchObject({ restarted: false, shows: true, uploadedTexels: 0 });
  });

  it('a background colour', async () => {
    camera.lookAt(0, 0, 1.5);
    await drawUntil(tracer, scene, camera);
    expect(await costOf(() => (scene.background = new Color('teal')))).toMatchObject({ restarted: false, shows: true, draws: 1, uploadedTexels: 0 });
    camera.lookAt(0, 0, 0);
  });
});

describe('the picture restarts with no upload or compile for', () => {
  it.each<[string, () => unknown]>([
    ['the camera', () => (camera.position.x += 0.1)],
    ['the field of view', () => Object.assign(camera, { fov: 45 }).updateProjectionMatrix()],
    ['bounces', () => tracer.set({ bounces: 1 })],
    ['the seed', () => tracer.set({ seed: 5 })],
    ['the view', () => tracer.set({ view: 'indirect' })],
    ['the size', () => renderer.setDrawingBufferSize(SIZE * 2, SIZE / 2, 1)],
  ])('%s', async (_, change) => {
    expect(await costOf(change)).toMatchObject({ restarted: true, shows: true, links: 0, uploadedTexels: 0 });
    renderer.setDrawingBufferSize(SIZE, SIZE, 1);
  });
});

describe('the picture restarts without compiling, or touching a large mesh, for', () => {
  it.each<[string, () => unknown]>([
    ['a colour', () => large.material.color.set('red')],
    ['a new material of the same kind', () => (ball.material = matte(0.2))],
    ['a light', () => (light.intensity *= 0.5)],
    ['a texture transform', () => (map.offset.x += 0.3)],
    ['a moved shape', () => (ball.position.x -= 0.2)],
    ['the large mesh moved', () => (large.position.z += 0.2)],
    ['the large mesh hidden', () => (large.visible = false)],
    ['the large mesh shown again', () => (large.visible = true)],
    ['an added object', () => scene.add(extra)],
    ['a removed object', () => scene.remove(extra)],
  ])('%s', async (_, change) => {
    expect(await costOf(change)).toMatchObject({ restarted: true, shows: true, links: 0, rebuiltMesh: false, uploadedMesh: false });
  });
});

it('moved vertices are uploaded, and keep their tree', async () => {
  expect(await costOf(() => large.geometry.scale(1, 1.5, 1))).toMatchObject({ restarted: true, shows: true, links: 0, rebuiltMesh: false, uploadedMesh: true });
});

it('new topology gets a new tree', async () => {
  const cut = () => large.geometry.setIndex([...large.geometry.index!.array.slice(0, 3 * (TRIANGLES >> 1))]);
  expect(await costOf(cut)).toMatchObject({ restarted: true, shows: true, rebuiltMesh: true });
});
