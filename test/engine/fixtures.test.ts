import { DoubleSide, Mesh, MeshLambertMaterial, Object3D, PointLight, TorusKnotGeometry } from 'three';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { exactSphere } from '../../src/core';
import { Fixture } from '../../src/scene/lights/Fixture';
import { cameraAbove, floor, instancesOf, placed, sceneOf } from '../support/props';
import { Random } from '../support/random';
import { channel, estimate, expectMean } from '../support/statistics';
import { sharedTracer } from '../support/tracing';

const { tracer, trace } = sharedTracer(24);
const camera = cameraAbove(3, 0.1);

const glow = () => new MeshLambertMaterial({ color: 0, emissive: 0xff8040, side: DoubleSide });
const knot = () => new Mesh(new TorusKnotGeometry(0.4, 0.1, 64, 10), glow());

function beads() {
  const random = new Random(1);
  return instancesOf(exactSphere(0.02), glow(), Array.from({ length: 1100 }, () => placed(new Object3D(), random.point(0.5).toArray())).map((bead) => (bead.updateMatrix(), bead.matrix)));
}

describe.each([['triangles', knot], ['exact shapes', beads]])('over a thousand emissive %s', (_, create) => {
  const random = new Random(2);
  const [thing, other, lamp] = [placed(create(), [0.5, 0, 2]), placed(knot(), [-2, 0, 2]), placed(new PointLight(0xffffff, 0.1), [0, 2, 2])];
  const scene = sceneOf(floor(), other, thing, lamp);

  /** Light samples alone, and scattered rays alone, which need no record of a light. */
  async function expectSampledRightly() {
    const pictures: Float32Array[] = [];
    for (const lightSampling of ['light', 'mis', 'bsdf'] as const) pictures.push(channel(await trace(scene, camera, { samples: 64, bounces: 1, advanced: { lightSampling } }), 1));
    for (const picture of pictures.slice(0, 2)) {
      // Weighted by place too, since a light in the wrong place may give the right total.
      for (const weigh of [() => 1, (i: number) => (i % 24) - 11.5, (i: number) => Math.floor(i / 24) - 11.5]) {
        expectMean(estimate(picture.map((value, i) => weigh(i) * (value - pictures[2][i]))), 0);
      }
    }
  }

  it('are traced at once, and rightly, after a move, a new colour and an edit of other lights', async () => {
    await trace(scene, camera, { samples: 1 });
    const edits = [
      () => thing.position.set(-0.6, 0.8, 1.2),
      () => thing.rotation.set(random.between(1, 2), random.between(1, 2), 0),
      () => (thing.material as MeshLambertMaterial).emissive.setRGB(0.1, 3, 1),
      () => (lamp.intensity *= 2),
      () => (other.visible = false),
    ];
    const notices = vi.spyOn(Fixture.prototype, 'notice');
    onTestFinished(() => notices.mockRestore());
    for (const edit of edits) {
      edit();
      tracer.advance(scene, camera);
      expect(tracer.status.phase).toBe('rendering');
    }
    expect(new Set(notices.mock.results.map(({ value }) => value))).toEqual(new Set([true]));
    await expectSampledRightly();
  });

  it('are made anew when their shape changes', async () => {
    thing.scale.set(2, 1, -0.5);
    await expectSampledRightly();
    thing.geometry.scale(0.5, 1, 1);
    await expectSampledRightly();
  });
});
