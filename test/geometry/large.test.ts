import { BufferAttribute, type BufferGeometry, DataTexture, EquirectangularReflectionMapping, InstancedMesh, Layers, Mesh, type Object3D, PlaneGeometry, SphereGeometry, TorusKnotGeometry } from 'three';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { PackedScene } from '../../src/scene/PackedScene';
import { GlLog } from '../support/glLog';
import { placed, sceneOf } from '../support/props';
import { Random } from '../support/random';
import { readCanvas } from '../support/renderers';
import { drawUntil, nextFrame, ownTracer } from '../support/tracing';
import { headlit, lambert, rasterComparison } from './raster';
import { watchBuilds } from './watch';

const { renderer, tracer, camera, expectLikeRaster, expectEditsLikeRaster } = rasterComparison();
const log = new GlLog(renderer);

const knot = (triangles = 60_000) => new TorusKnotGeometry(1, 0.35, triangles / 80, 40);
const meshOf = (geometry: BufferGeometry) => new Mesh(geometry, lambert());
const coveredBy = (bytes: ArrayLike<number>) => Array.from(bytes).filter((value, i) => i % 4 === 3 && value > 0).length;

describe('a large mesh', () => {
  it('is built in a worker behind the raster picture, and the worker then ends', async () => {
    const builds = watchBuilds();
    const mesh = meshOf(knot());
    const scene = headlit(mesh);
    tracer.set({ samples: 1 });
    tracer.draw(scene, camera);
    const raster = coveredBy(readCanvas(renderer));
    expect([tracer.status.phase, tracer.status.samples, raster > 500]).toEqual(['preparing', 0, true]);
    mesh.scale.setScalar(0.5);
    tracer.draw(scene, camera);
    expect(coveredBy(readCanvas(renderer))).toBeLessThan(raster / 2);
    mesh.scale.setScalar(1);

    await drawUntil(tracer, scene, camera);
    expect({ jobs: builds.jobs(), here: builds.largestHere(), alive: builds.workersAlive() }).toEqual({ jobs: 1, here: 1, alive: 0 });
    await expectLikeRaster(scene);
  });

  it('is waited for by readPixels', async () => {
    tracer.advance(headlit(meshOf(knot())), camera);
    expect(tracer.status.phase).toBe('preparing');
    expect(coveredBy((await tracer.readPixels()).data)).toBeGreaterThan(500);
  });

  it('ends as it was last left, if it is edited while it is built', async () => {
    const builds = watchBuilds();
    const mesh = meshOf(knot());
    const scene = headlit(mesh);
    await drawUntil(tracer, scene, camera, () => builds.jobs() > 0);
    mesh.geometry.scale(0.6, 1, 1);
    await expectLikeRaster(scene);
    expect(builds.jobs()).toBe(1);
  });

  it('ends its worker when the last tracer that waits for it is disposed of, and a later tracer takes up the work', async () => {
    const builds = watchBuilds();
    const scene = headlit(meshOf(knot()));
    const [first, second] = [ownTracer(renderer), ownTracer(renderer)];
    second.advance(scene, camera);
    for (first.advance(scene, camera); builds.jobs() === 0; await nextFrame()) first.advance(scene, camera);
    first.dispose();
    expect(builds.workersAlive()).toBe(1);
    const rendering = second.render(scene, camera);
    second.dispose();
    expect(builds.workersAlive()).toBe(0);
    await expect(rendering).rejects.toThrow(/disposed/);
    await expectLikeRaster(scene);
  });

  it('goes to the GPU over several frames, and is neither built nor sent again when a part is moved or hidden', async () => {
    const [large, small] = [meshOf(knot(200_000)), placed(meshOf(new SphereGeometry(0.7)), [0, 0, 2])];
    const scene = headlit(large, small);
    const uploads: number[] = [];
    do uploads.push((await log.during(() => tracer.advance(scene, camera))).uploadedTexels);
    while ((await nextFrame(), !tracer.isSettled));
    expect(Math.max(...uploads) * 16).toBe(8 * 2 ** 20);

    const builds = watchBuilds();
    const edits = [() => (large.rotation.z = 1), () => (small.position.x = 1), () => (large.visible = false), () => (large.visible = true)];
    const { uploadedTexels } = await log.during(() => expectEditsLikeRaster(scene, ...edits));
    expect({ jobs: builds.jobs(), largestTree: builds.largestHere() }).toEqual({ jobs: 0, largestTree: 2 });
    expect(uploadedTexels).toBeLessThan(40_000);
  });
});

it('has a small scene ready at once', () => {
  const packed = new PackedScene(4096, () => {});
  packed.update(sceneOf(meshOf(knot(16_000))), new Layers(), null, 0);
  expect(packed.isPacked).toBe(true);
});

it('follows edits among many meshes, by refitting the tree over them', async () => {
  const meshes = Array.from({ length: 100 }, (_, i) => placed(meshOf(new PlaneGeometry(0.3, 0.2, 16, 16)), [0.3 * (i % 10) - 1.4, 0.2 * Math.floor(i / 10) - 1.5, 0]));
  const scene = headlit(...meshes);
  await expectLikeRaster(scene);
  const builds = watchBuilds();
  await expectEditsLikeRaster(scene, () => placed(meshes[95], [0, 1.2, 0], [0, 0, 0], [4, 4, 1]));
  expect(builds.largestHere()).toBe(0);
});

describe('GPU memory, slack included,', () => {
  async function heapBytes(packed: PackedScene, ...objects: Object3D[]): Promise<number> {
    const scene = sceneOf(...objects);
    scene.updateMatrixWorld();
    for (packed.update(scene, new Layers(), null, 0); !packed.isPacked; packed.update(scene, new Layers(), null, 0)) await new Promise((resolve) => setTimeout(resolve));
    return packed.heap.uints.byteLength;
  }

  function newPacked(): PackedScene {
    const packed = new PackedScene(4096, () => {});
    onTestFinished(() => packed.dispose());
    return packed;
  }

  const TRIANGLES = 200_000;
  const withColors = (geometry: BufferGeometry) => geometry.setAttribute('color', geometry.attributes.normal.clone());
  function scattered(geometry: BufferGeometry): Mesh {
    const random = new Random(2);
    const triangles = Array.from({ length: TRIANGLES }, (_, i) => [random.next(), i]).sort(([a], [b]) => a - b);
    geometry.setIndex(new BufferAttribute(new Uint32Array(3 * TRIANGLES).map((_, i) => geometry.index!.getX(3 * triangles[Math.floor(i / 3)][1] + (i % 3))), 1));
    for (let i = 0; i < 20; i++) geometry.addGroup((i * 3 * TRIANGLES) / 20, (3 * TRIANGLES) / 20);
    return new Mesh(geometry, [lambert()]);
  }

  it.each<[string, () => Mesh]>([
    ['without an index, and with colours', () => meshOf(withColors(knot(TRIANGLES).toNonIndexed()))],
    ['in groups that each range over all vertices', () => scattered(knot(TRIANGLES))],
  ])('is at most 150 bytes a triangle %s', async (_, mesh) => {
    expect((await heapBytes(newPacked(), mesh())) / TRIANGLES).toBeLessThanOrEqual(150);
  });

  it('is used again by a larger model that replaces the first', async () => {
    const packed = newPacked();
    const model = (triangles: number) => [meshOf(knot(triangles)), meshOf(knot(800)), meshOf(knot(800))];
    await heapBytes(packed, ...model(100_000));
    expect(await heapBytes(packed, ...model(120_000))).toBeLessThan(1.1 * (await heapBytes(newPacked(), ...model(120_000))));
  });

  it('grows by the instance, not by the triangle, and is given back', async () => {
    const random = new Random(3);
    const mesh = new InstancedMesh(knot(8000), lambert(), 100_000);
    for (let i = 0; i < mesh.count; i++) mesh.instanceMatrix.array.set(random.point(100).toArray(), 16 * i + 12);
    const packed = newPacked();
    expect((await heapBytes(packed, mesh)) / mesh.count).toBeLessThan(200);
    expect(await heapBytes(packed, meshOf(knot(800)))).toBeLessThan(2 ** 20);
  });
});

it('waits for the survey of a large environment without blocking, and ends with the last one given', async () => {
  const sky = (brightness: number) => Object.assign(
    new DataTexture(new Uint8Array(512 * 256 * 4).fill(brightness), 512, 256), { mapping: EquirectangularReflectionMapping, needsUpdate: true });
  const scene = Object.assign(sceneOf(meshOf(new PlaneGeometry(9, 9))), { environment: sky(255) });
  const reads = vi.spyOn(renderer, 'readRenderTargetPixels');
  onTestFinished(() => reads.mockRestore());
  tracer.advance(scene, camera);
  scene.environment = sky(51);
  tracer.advance(scene, camera);
  expect([tracer.status.phase, reads.mock.calls.length]).toEqual(['preparing', 0]);
  await tracer.render(scene, camera);
  expect((await tracer.readPixels()).data[0]).toBeCloseTo(0.2, 2);
});
