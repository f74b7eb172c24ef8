import {
  BackSide, BoxGeometry, BufferAttribute, type BufferGeometry, Group, IcosahedronGeometry, LOD, Mesh, PlaneGeometry, ShaderMaterial, SphereGeometry,
} from 'three';
import { expect, it } from 'vitest';
import type { Warning } from '../../src/core';
import { byteTexture, placed, sceneOf } from '../support/props';
import { largestDifference } from '../support/statistics';
import { finish, ownTracer } from '../support/tracing';
import { headlit, lambert, rasterComparison } from './raster';
import { keepsItsSamples, watchBuilds } from './watch';

const { renderer, tracer, trace, camera, expectLikeRaster, expectEditsLikeRaster } = rasterComparison();

const ball = (radius = 1) => new SphereGeometry(radius, 32, 16);

function painted(geometry: BufferGeometry, color: number[]): BufferGeometry {
  return geometry.setAttribute('color', new BufferAttribute(new Float32Array(geometry.attributes.position.count * color.length).map((_, i) => color[i % color.length]), color.length));
}

it('paints vertex colours with and without alpha, in any order, and leaves their arrays alone', async () => {
  const geometries = [painted(ball(0.6), [1, 0.2, 0]), painted(ball(0.6), [0, 0.3, 1, 1]), ball(0.6)];
  const arrays = () => geometries.map(({ attributes }) => [Object.keys(attributes), attributes.color?.array.slice()]);
  const before = arrays();
  for (const order of [[0, 1, 2], [1, 2, 0], [2, 1, 0]]) {
    await expectLikeRaster(headlit(...order.map((i) => placed(new Mesh(geometries[i], lambert({ vertexColors: i < 2 })), [1.3 * (i - 1), 0, 0]))));
  }
  expect(arrays()).toEqual(before);
});

it('gives each face of a box its own material, and none of them to the next mesh', async () => {
  const materials = ['red', 'lime', 'blue', 'yellow', 'cyan', 'magenta'].map((color) => lambert({ color }));
  const box = placed(new Mesh(new BoxGeometry(1.5, 1.5, 1.5), materials), [-0.7, 0, 0], [0.6, 0.7, 0]);
  await expectEditsLikeRaster(
    headlit(box, placed(new Mesh(ball(0.6), lambert()), [1.3, 0, 0])),
    () => box.rotation.set(0.6 + Math.PI, -0.7, 0),
    () => materials.reverse(),
    () => (box.geometry.groups[5].materialIndex = 2),
    () => (materials[2].visible = false),
    () => (materials[2].visible = true),
    () => box.geometry.setDrawRange(0, 30),
  );
});

it('follows a draw range, with and without an index', async () => {
  const meshes = [ball(0.9), ball(0.9).toNonIndexed()].map((geometry, i) => placed(new Mesh(geometry, lambert()), [2 * i - 1, 0, 0]));
  const cut = (start: number, count: number) => () => meshes.forEach(({ geometry }) => geometry.setDrawRange(start, count));
  await expectEditsLikeRaster(headlit(...meshes), cut(0, 1500), cut(900, Infinity), cut(0, Infinity));
});

it('shades by faces where there are no normals, or the material says so', async () => {
  const mesh = new Mesh(new SphereGeometry(1.8, 6, 4), lambert());
  const flat = (flatShading: boolean) => () => Object.assign(mesh.material, { flatShading, needsUpdate: true });
  await expectEditsLikeRaster(headlit(mesh), flat(true), flat(false), () => Object.assign(mesh, { geometry: mesh.geometry.clone().deleteAttribute('normal'), material: lambert() }));
});

it.each([['small', 32], ['large', 160]])('keeps the front side of a %s mesh that is mirrored', async (_, segments) => {
  const dome = placed(new Mesh(new SphereGeometry(1.4, segments, segments / 2, 0, 4), lambert()), [0.4, 0, 0], [0.2, 0.9, 0.3]);
  const group = new Group().add(dome);
  await expectEditsLikeRaster(headlit(group), () => (group.scale.x = -1), () => dome.scale.set(1, -0.6, 1));
  await expectLikeRaster(headlit(placed(new Mesh(new PlaneGeometry(3, 3), lambert({ side: BackSide })), [0, 0, 0], [0, 2.8, 0], [-1, 1, 1])));
});

it('shows what is visible and on a layer of the camera, as it is now', async () => {
  const [parent, child] = [placed(new Mesh(ball(0.8), lambert({ color: 'red' })), [-1, 0, 0]), placed(new Mesh(ball(0.8), lambert()), [2, 0, 0])];
  await expectEditsLikeRaster(
    headlit(parent.add(child), placed(new Mesh(ball(0.5), lambert()), [0, 1.4, 0])),
    () => parent.layers.set(1),
    () => (parent.visible = false),
    () => {
      child.geometry.scale(1, 0.6, 1);
      child.material.color.set('blue');
      parent.position.y = -1;
      parent.layers.enable(0);
      parent.visible = true;
    },
  );
});

it('shows one level of an LOD', async () => {
  const lod = new LOD().addLevel(new Mesh(ball(1.8), lambert({ color: 'red' })), 0).addLevel(new Mesh(ball(1), lambert()), 8);
  await expectEditsLikeRaster(headlit(lod), () => (lod.position.z = 5));
});

it('keeps the colours of each corner where vertices share their records', async () => {
  const geometry = new IcosahedronGeometry(1.8, 0);
  const colors = new Float32Array(geometry.attributes.position.count * 3).map((_, i) => (i % 7 < 3 ? 1 : 0.5));
  await expectLikeRaster(headlit(new Mesh(geometry.setAttribute('color', new BufferAttribute(colors, 3)), lambert({ vertexColors: true }))));
});

it('keeps its samples when attributes are flagged or replaced with equal values', async () => {
  const mesh = new Mesh(new SphereGeometry(1, 400, 200), lambert());
  const scene = headlit(mesh);
  await trace(scene, camera, { samples: 1 });
  const builds = watchBuilds();
  for (const attribute of [mesh.geometry.index!, ...Object.values(mesh.geometry.attributes)]) attribute.needsUpdate = true;
  mesh.geometry.setAttribute('uv', mesh.geometry.attributes.uv.clone());
  expect([keepsItsSamples(tracer, scene, camera), builds.jobs()]).toEqual([true, 0]);
  mesh.geometry.attributes.uv.setX(40_000, 7).needsUpdate = true;
  expect(keepsItsSamples(tracer, scene, camera)).toBe(false);
});

it('keeps the triangles of a hidden mesh in a scene that is listed, not added, as a viewer does', async () => {
  const mesh = new Mesh(new SphereGeometry(1, 200, 100), lambert());
  const stage = sceneOf();
  stage.children = [headlit(mesh)];
  await trace(stage, camera, { samples: 1 });
  const gl = renderer.getContext();
  const upload = gl.texSubImage2D;
  let rows = 0;
  for (const visible of [false, true]) {
    mesh.visible = visible;
    gl.texSubImage2D = (...args: unknown[]) => void (rows++, Reflect.apply(upload, gl, args));
    await trace(stage, camera, { samples: 1 });
    gl.texSubImage2D = upload;
  }
  expect(rows).toBeLessThan(8);
});

it("keeps its samples while a hidden mesh's texture moves, and has caught up when that is shown", async () => {
  const map = byteTexture(2, (x) => [255 * x, 255, 0]);
  const mesh = placed(new Mesh(new PlaneGeometry(2, 2), lambert({ map })), [0, 0, 2]);
  const scene = headlit(mesh, new Mesh(ball(), lambert()));
  await expectEditsLikeRaster(scene, () => (mesh.visible = false));
  map.offset.x = 0.3;
  expect(keepsItsSamples(tracer, scene, camera)).toBe(true);
  mesh.visible = true;
  await expectLikeRaster(scene);
});

it('traces the rest of a scene that has a ShaderMaterial, and warns of it once by name', async () => {
  const scene = headlit(new Mesh(ball(), lambert()));
  const alone = await trace(scene, camera, { samples: 4 });
  scene.add(Object.assign(placed(new Mesh(new BoxGeometry(), new ShaderMaterial()), [1, 0, 2]), { name: 'Hologram' }));
  const warnings: Warning[] = [];
  const other = ownTracer(renderer, { onWarning: (warning) => warnings.push(warning) });
  await finish(other, scene, camera);
  expect(largestDifference(await finish(other, scene, camera), alone)).toBeLessThan(1e-3);
  expect(warnings.map(({ message }) => message)).toEqual([expect.stringContaining('"Hologram"')]);
});
