import {
  BatchedMesh, BoxGeometry, Color, DataTexture, InstancedBufferGeometry, InstancedMesh, Matrix4, Mesh, Object3D, PlaneGeometry, SphereGeometry, Vector4,
} from 'three';
import { describe, expect, it } from 'vitest';
import type { Warning } from '../../src/core';
import { placed } from '../support/props';
import { finish, ownTracer } from '../support/tracing';
import { headlit, lambert, rasterComparison } from './raster';
import { keepsItsSamples, watchBuilds } from './watch';

const { renderer, tracer, trace, camera, expectEditsLikeRaster } = rasterComparison();

const COLORS = ['red', 'lime', 'blue', 'yellow'].map((name) => new Color(name));

function spot(x: number, y: number): Matrix4 {
  const object = placed(new Object3D(), [x, y, 0], [0.3, 0.4, x], [1, 0.8, 1]);
  object.updateMatrix();
  return object.matrix;
}

function flagged(mesh: InstancedMesh): void {
  mesh.instanceMatrix.needsUpdate = mesh.instanceColor!.needsUpdate = true;
}

describe('an InstancedMesh', () => {
  it('follows its transforms, colours and count', async () => {
    const mesh = new InstancedMesh(new BoxGeometry(), lambert(), 3);
    for (let i = 0; i < 3; i++) mesh.setMatrixAt(i, spot(1.3 * (i - 1), 0)).setColorAt(i, COLORS[i]);
    await expectEditsLikeRaster(
      headlit(mesh),
      () => flagged(mesh.setMatrixAt(1, spot(0, 1.2))),
      () => flagged(mesh.setColorAt(0, COLORS[3])),
      () => (mesh.count = 2),
      () => mesh.position.set(1, -1, 0),
    );
  });

  it('of 100,000 is refitted when it moves, left alone when something else does, and rests when only flagged', async () => {
    const [columns, rows] = [400, 250];
    const mesh = new InstancedMesh(new PlaneGeometry(3 / columns, 3 / rows), lambert(), columns * rows);
    const tile = (i: number) => new Matrix4().setPosition((3 * (i % columns)) / columns - 1.5, (3 * Math.floor(i / columns)) / rows - 1.5, 0);
    for (let i = 0; i < mesh.count; i++) mesh.setMatrixAt(i, tile(i)).setColorAt(i, COLORS[Math.floor((4 * i) / mesh.count)]);
    const other = placed(new Mesh(new SphereGeometry(0.6), lambert()), [0, 0, 1]);
    const scene = headlit(mesh, other);
    await trace(scene, camera, { samples: 1 });
    flagged(mesh);
    expect(keepsItsSamples(tracer, scene, camera)).toBe(true);

    const builds = watchBuilds();
    await expectEditsLikeRaster(scene, () => (other.position.x = 1), () => (mesh.position.y = 0.4));
    expect({ jobs: builds.jobs(), largestTree: builds.largestHere() }).toEqual({ jobs: 0, largestTree: 2 });

    // Scattered, the instances no longer suit their tree.
    for (let i = 0; i < mesh.count; i++) mesh.setMatrixAt(i, tile((i * 7919) % mesh.count));
    flagged(mesh);
    await trace(scene, camera, { samples: 1 });
    expect(builds.jobs()).toBe(1);
  });
});

describe('a BatchedMesh', () => {
  it.each(['indexed', 'not indexed'])('that is %s follows its instances and geometries', async (kind) => {
    const [box, ball, slab] = [new BoxGeometry(), new SphereGeometry(0.7, 24, 12), new BoxGeometry(1.6, 0.5, 0.5)].map((geometry) => (kind === 'indexed' ? geometry : geometry.toNonIndexed()));
    const batch = new BatchedMesh(6, 4000, 4000, lambert());
    const [boxId, ballId] = [batch.addGeometry(box), batch.addGeometry(ball)];
    const add = (geometry: number, x: number, y: number) => batch.setMatrixAt(batch.addInstance(geometry), spot(x, y));
    [boxId, ballId, boxId, ballId].forEach((geometry, i) => add(geometry, i % 2 ? 1 : -1, i < 2 ? 1 : -1));
    await expectEditsLikeRaster(
      headlit(batch),
      () => COLORS.forEach((color, i) => batch.setColorAt(i, color)),
      () => batch.setVisibleAt(1, false),
      () => batch.deleteInstance(0),
      () => batch.setVisibleAt(1, true).setMatrixAt(1, spot(0.2, 1)),
      () => batch.setGeometryIdAt(3, boxId),
      () => batch.setGeometryAt(boxId, slab),
      () => batch.deleteGeometry(boxId).optimize(),
      () => add(batch.addGeometry(box), 0, -1),
    );
  });

  it('builds no tree for a geometry again when another is added', async () => {
    const batch = new BatchedMesh(4, 4000, 8000, lambert());
    batch.addInstance(batch.addGeometry(new SphereGeometry()));
    const scene = headlit(batch);
    await trace(scene, camera, { samples: 1 });
    expect(keepsItsSamples(tracer, scene, camera)).toBe(true);
    const builds = watchBuilds();
    batch.addInstance(batch.addGeometry(new BoxGeometry()));
    await finish(tracer, scene, camera);
    expect(builds.largestHere()).toBe(12);
  });
});

it('warns of instances that only a shader can place, morph or fade', async () => {
  const scattered = new Mesh(new InstancedBufferGeometry().setAttribute('position', new PlaneGeometry().attributes.position), lambert());
  const morphed = Object.assign(new InstancedMesh(new BoxGeometry(), lambert(), 1), { morphTexture: new DataTexture() });
  const faded = new BatchedMesh(1, 100, 100, lambert());
  faded.setColorAt(faded.addInstance(faded.addGeometry(new BoxGeometry())), new Vector4(1, 1, 1, 0.5));
  const warnings: Warning[] = [];
  ownTracer(renderer, { onWarning: (warning) => warnings.push(warning) }).advance(headlit(scattered, morphed, faded), camera);
  expect(warnings.map(({ object }) => object.id)).toEqual([scattered.id, morphed.id, faded.id]);
});
