import {
  BoxGeometry, BufferAttribute, BufferGeometry, Group, IcosahedronGeometry, Matrix4, Mesh, Object3D, PlaneGeometry, Ray, TorusKnotGeometry, Vector3,
} from 'three';
import { beforeAll, describe, expect, it } from 'vitest';
import { exactCone, exactCylinder, exactDisk, exactPlane, exactSphere } from '../../src/core';
import { instancesOf, matte, placed, sceneOf } from '../support/props';
import { Random } from '../support/random';
import { channel, sum } from '../support/statistics';
import { bruteForce } from './bruteForce';
import { gpuScene, load, probeScene } from './probe';
import shader from './probes/rays.glsl';

const material = matte(0.5);

function cast(rays: Ray[], reaches: number[] = []) {
  const origins = rays.flatMap(({ origin }, i) => [...origin.clone().sub(gpuScene.packed.origin), reaches[i] ?? 1e30]);
  const answers = probeScene(shader, {}, new Float32Array(origins), new Float32Array(rays.flatMap(({ direction }) => [...direction, 0])));
  const [distances, blocked, nearSideHits, farSideHits] = [0, 1, 2, 3].map((i) => channel(answers, i));
  return { distances, blocked, nearSideHits, farSideHits };
}

function stage(scale: number, away: number, ...objects: Object3D[]): Group {
  const group = placed(new Group().add(...objects), [away, -away, away], [0, 0, 0], [scale, scale, scale]);
  load(sceneOf(group));
  return group;
}

const rayBetween = (from: Vector3, to: Vector3, { matrixWorld }: Object3D) => new Ray(from.clone().applyMatrix4(matrixWorld)).lookAt(to.clone().applyMatrix4(matrixWorld));

/** Too many triangles to be stored in world space. */
const LARGE = new TorusKnotGeometry(0.7, 0.2, 330, 32);

function clutter(random: Random): Object3D[] {
  const soup = new BufferGeometry().setAttribute('position', new BufferAttribute(random.floats(9 * 40), 3));
  const geometries = [soup, new BoxGeometry(), new PlaneGeometry(), new IcosahedronGeometry(0.7, 1), exactSphere(0.6), exactCylinder(0.4), exactCylinder(0.5, 1, true), exactCone(0.5), exactDisk()];
  return [
    ...geometries.map((geometry) => random.pose(new Mesh(geometry, material), 3)),
    ...geometries.map((geometry) => random.pose(instancesOf(geometry, material, [0, 1, 2].map(() => random.pose(new Object3D(), 2).matrix)), 1)),
    placed(new Mesh(new BoxGeometry(), material), [1, 0, 0]),
    random.pose(new Mesh(LARGE, material), 3),
    placed(new Mesh(exactPlane(), material), [0, 0, -4]),
    placed(new Mesh(exactPlane(), material), [5, 0, 0], [0.1, 1.4, 0]),
  ];
}

/** The rays on which the GPU and `truth` differ. One that grazes an outline may take the answer of a ray beside it. */
function disagreements(group: Group, truth: (ray: Ray) => number, random: Random): string[] {
  const scale = group.scale.x;
  const rays = Array.from({ length: 1024 }, (_, i) => {
    const from = random.point(4);
    return rayBetween(from, i % 8 ? random.point(2) : from.clone().setComponent(i % 3, 0), group);
  });
  const reaches = rays.map(() => random.between(0, 6) * scale);
  const { distances, blocked } = cast(rays, reaches);
  expect(sum(blocked)).toBeGreaterThan(rays.length / 4);
  return rays.flatMap((ray, i) => {
    const found = distances[i] < 0 ? Infinity : distances[i];
    const agrees = (t: number) => (t === found || Math.abs(t - found) < 1e-4 * (scale + Math.min(t, found))) && +(t < reaches[i]) === blocked[i];
    const beside = () => new Ray(ray.origin.clone().addScaledVector(random.direction(), 2e-5 * scale), ray.direction);
    return agrees(truth(ray)) || Array.from({ length: 16 }, beside).some((other) => agrees(truth(other))) ? [] : [`ray ${i}: ${found}, not ${truth(ray)}`];
  });
}

const CLOSED: Record<string, () => Mesh> = {
  'a box': () => new Mesh(new BoxGeometry(2, 2, 2), material),
  'a ball of triangles': () => new Mesh(new IcosahedronGeometry(1, 3), material),
  'an instance': () => instancesOf(new IcosahedronGeometry(1, 3), material, [new Matrix4()]),
  'a sphere': () => new Mesh(exactSphere(), material),
  'a cylinder': () => new Mesh(exactCylinder(1, 2), material),
  'a cone': () => new Mesh(exactCone(1, 2), material),
};

/** Corners, and points on edges. The stand-in of an exact shape has its corners on the rims and the tip. */
function seamOf({ geometry: { index, attributes: { position } } }: Mesh, random: Random): Vector3 {
  const first = 3 * random.below((index ?? position).count / 3);
  const turn = random.below(3);
  const [a, b] = [turn, (turn + 1) % 3].map((i) => new Vector3().fromBufferAttribute(position, index?.getX(first + i) ?? first + i));
  return a.lerp(b, random.pick([0, random.next()]));
}

// Builds the large tree, which takes more than one update.
beforeAll(() => load(sceneOf(...clutter(new Random(0)))));

describe.each([[1, 0], [1e-6, 0], [1e6, 0], [1, 20], [1, 1e6]])('at scale %f, %f from the origin', (scale, away) => {
  it.each([1, 2])('rays meet what brute force says they meet, in scene %i', (seed) => {
    const random = new Random(seed + away + Math.log10(scale));
    const group = stage(scale, away, ...clutter(random));
    expect(disagreements(group, bruteForce(group), random)).toEqual([]);
  });

  describe.each(Object.keys(CLOSED))('%s', (name) => {
    const random = new Random(name.length);
    const mesh = random.pose(CLOSED[name](), 1);
    beforeAll(() => void stage(scale, away, mesh));

    it('lets no ray out through an edge, a corner or a rim', () => {
      const { distances, blocked } = cast(Array.from({ length: 8192 }, () => rayBetween(random.point(0.2), seamOf(mesh, random), mesh)));
      expect({ nearest: distances.filter((t) => t < 0).length, any: blocked.length - sum(blocked) }).toEqual({ nearest: 0, any: 0 });
    });

    it('is not met again by a ray that leaves it, and holds one that enters it', () => {
      const rays = Array.from({ length: 8192 }, () => rayBetween(random.direction().multiplyScalar(random.pick([3, 300])), random.point(0.25), mesh));
      const { nearSideHits, farSideHits } = cast(rays);
      expect({ selfHits: sum(nearSideHits), leaks: rays.length - sum(farSideHits) }).toEqual({ selfHits: 0, leaks: 0 });
    });
  });

  it.each<[string, BufferGeometry]>([
    ['a quad', new PlaneGeometry(4, 4)],
    ...[30, 300, 4000].map((length): [string, BufferGeometry] => [`a strip ${length} times as long as wide`, new PlaneGeometry(length, 1)]),
    ['a disk', exactDisk()],
    ['a plane', exactPlane()],
  ])('%s never shadows itself', (_, geometry) => {
    const random = new Random(7);
    const mesh = random.pose(new Mesh(geometry, material), 1);
    stage(scale, away, mesh);
    const { distances, nearSideHits, farSideHits } = cast(Array.from({ length: 8192 }, () => rayBetween(random.point(5), random.point(0.4).setZ(0), mesh)));
    expect(distances.filter((t) => t > 0).length).toBeGreaterThan(8000);
    expect(sum(nearSideHits.map((hit, i) => (distances[i] > 0 ? hit + farSideHits[i] : 0)))).toBe(0);
  });
});

it('a planted shift of a thousandth is caught', () => {
  const random = new Random(1);
  const group = stage(1, 0, ...clutter(random).filter((object) => (object as Mesh).geometry !== LARGE));
  group.translateX(1e-3).updateMatrixWorld();
  expect(disagreements(group, bruteForce(group), random).length).toBeGreaterThan(0);
});
