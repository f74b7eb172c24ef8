import {
  BufferAttribute, BufferGeometry, InterleavedBuffer, InterleavedBufferAttribute, Mesh, PlaneGeometry, Points, ShaderMaterial, TorusKnotGeometry,
} from 'three';
import { expect, it } from 'vitest';
import type { Warning } from '../../src/core';
import { cameraAbove, matte, sceneOf, surrounded } from '../support/props';
import { largestDifference } from '../support/statistics';
import { finish, ownTracer, sharedTracer } from '../support/tracing';

const { renderer, trace } = sharedTracer(16);
const camera = cameraAbove(4, 3);

const staged = (geometry: BufferGeometry) => surrounded(sceneOf(new Mesh(geometry, matte(0.5))));
const quad = () => new PlaneGeometry(2, 2);

function quantised(): BufferGeometry {
  const { index, attributes: { position, normal } } = quad();
  const shorts = [0, 1, 2, 3].flatMap((i) => [normal, position].flatMap((source) => [...source.array.slice(3 * i, 3 * i + 3), 0].map((value) => value * 32767)));
  const buffer = new InterleavedBuffer(new Int16Array(shorts), 8);
  return new BufferGeometry().setIndex(index)
    .setAttribute('normal', new InterleavedBufferAttribute(buffer, 3, 0, true))
    .setAttribute('position', new InterleavedBufferAttribute(buffer, 3, 4, true));
}

/** The quad's triangles, and then more with these corners. */
function quadAnd(...corners: number[]): BufferGeometry {
  return new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array([...quad().toNonIndexed().attributes.position.array, ...corners]), 3));
}

it.each<[string, () => BufferGeometry]>([
  ['interleaved, normalised 16-bit positions', quantised],
  ['no index, normals or UVs', () => quadAnd()],
  ['normals that are all zero', () => quad().setAttribute('normal', new BufferAttribute(new Float32Array(12), 3))],
  ['triangles of no area', () => quadAnd(0, 0, 1, 0, 0, 1, 0, 0, 1, -1, -1, 1, 0, 0, 1, 1, 1, 1)],
  ['a draw range', () => Object.assign(quadAnd(0, 0, 1, 2, 0, 1, 0, 2, 1), { drawRange: { start: 0, count: 6 } })],
])('a quad with %s looks like any other', async (_, geometry) => {
  expect(largestDifference(await trace(staged(geometry()), camera), await trace(staged(quad()), camera))).toBeLessThan(1e-5);
});

it("never changes the caller's geometry", async () => {
  const geometries = [new TorusKnotGeometry(), new TorusKnotGeometry(1, 0.4, 400, 32), quadAnd(), quantised()];
  const state = () => geometries.map((geometry) => {
    const arrays = [geometry.index, ...Object.values(geometry.attributes)].map((attribute) => attribute?.array.join());
    return JSON.stringify([arrays, geometry.groups, Object.keys(geometry)]);
  });
  const before = state();
  await trace(sceneOf(...geometries.map((geometry) => new Mesh(geometry, matte(0.5)))), camera, { samples: 1 });
  expect(state().map((after, i) => after === before[i])).toEqual([true, true, true, true]);
});

it('leaves out what it cannot trace, and warns of each once, by name', async () => {
  const scene = staged(quadAnd(0, 0, 1, NaN, 0, 1, 0, 2, 1));
  scene.children[0].name = 'torn';
  const nowhere = Object.assign(new Mesh(quad(), matte(1)), { name: 'nowhere' });
  nowhere.position.x = NaN;
  scene.add(nowhere, Object.assign(new Points(quad()), { name: 'dust' }), Object.assign(new Mesh(quad(), new ShaderMaterial()), { name: 'custom' }));
  const warnings: Warning[] = [];
  const tracer = ownTracer(renderer, { samples: 64, onWarning: (warning) => warnings.push(warning) });
  await finish(tracer, scene, camera);
  expect(largestDifference(await finish(tracer, scene, camera), await trace(staged(quad()), camera))).toBeLessThan(1e-5);
  expect(warnings.map(({ object }) => object.name).sort()).toEqual(['custom', 'dust', 'nowhere', 'torn']);
  for (const { message, object } of warnings) expect(message).toContain(object.name);
});
