import { BoxGeometry, type BufferGeometry, CylinderGeometry, IcosahedronGeometry, Layers, Mesh, type Object3D, PlaneGeometry, PointLight, Sphere, TorusGeometry, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { exactPlane, exactSphere, ShadowCatcher } from '../../src/core';
import { gatherTargets } from '../../src/scene/forward/targets';
import { enclosedVolume } from '../../src/scene/lights/enclosedVolume';
import { PackedScene } from '../../src/scene/PackedScene';
import { areaLight, floor, matte, physical, placed, sceneOf } from '../support/props';
import { Random } from '../support/random';

function planOf(...objects: Object3D[]) {
  const packed = new PackedScene(4096, () => {});
  const scene = sceneOf(...objects);
  scene.updateMatrixWorld();
  packed.update(scene, new Layers(), null, 0);
  expect(packed.isPacked).toBe(true);
  return packed.beams.plan;
}

const ball = (values: object) => placed(new Mesh(exactSphere(0.5), physical(values)), [0, 0, 0.5]);
const GLASS = { transmission: 1, thickness: 1, roughness: 0 };
const lamp = (size: number) => placed(areaLight('rect', size, size, 10), [0, 0, 3]);
const bulb = (height: number) => placed(new PointLight(), [2, 0, height]);

it('sends no light paths where they would not pay', () => {
  expect(planOf(floor(), ball({ roughness: 1 }), lamp(0.2))).toBeNull();
  expect(planOf(floor(), ball({ roughness: 0.4 }), bulb(2))).toBeNull();
  expect(planOf(floor(), ball(GLASS), lamp(6))).toBeNull();
  expect(planOf(ball(GLASS), lamp(0.2))).toBeNull();
  expect(planOf(floor(), ball({ roughness: 1 }), bulb(0.05))).toBeNull();
});

it('aims them at glass under a small light, and sends them all round from a bulb in a shade', () => {
  expect(planOf(floor(), ball(GLASS), lamp(0.2))).toMatchObject({ causticShare: 1, isEssential: false, needsPhotons: true });
  expect(planOf(new ShadowCatcher(), ball(GLASS), bulb(2))).toMatchObject({ causticShare: 1, isEssential: true });
  const shade = placed(new Mesh(new CylinderGeometry(0.15, 0.15, 0.4, 12, 1, true), matte(0.8)), [2, 0, 1]);
  expect(planOf(floor(), ball({ roughness: 1 }), shade, bulb(1))).toMatchObject({ causticShare: 0, needsPhotons: false });
});

const MIRROR = { metalness: 1, roughness: 0 };

it.each([['vast', () => floor(physical(MIRROR), 1000)], ['endless', () => placed(new Mesh(exactPlane(), physical(MIRROR)), [40, 0, 0])]])(
  'aims at a %s mirror only around the content, and at the glass on it apart', (_, mirror) => {
    const marbles = [-2, -1, 0, 1, 2].map((x) => placed(new Mesh(exactSphere(0.1), physical(GLASS)), [0.4 * x, 0.8, 0.1]));
    const { targets, chances: [chances] } = planOf(mirror(), ball({ roughness: 1 }), ...marbles, bulb(2))!;
    const [[{ sphere }, ...otherVast], small] = [true, false].map((vast) => targets.filter(({ isVast }) => isVast === vast));
    expect([otherVast.length, small.length]).toEqual([0, 3]);
    expect([sphere.center.length() < 0.5, sphere.radius > 3, sphere.radius < 5]).toEqual([true, true, true]);
    for (const target of small) expect(target.sphere.radius).toBeLessThan(0.6);
    expect(Math.min(...chances.slice(0, 4))).toBeGreaterThan(0.003);
  });

it('still aims at all of a mirror that a room could hold', () => {
  const { targets } = planOf(floor(physical(MIRROR)), ball({ roughness: 1 }), bulb(2))!;
  expect(targets.some(({ sphere }) => sphere.containsPoint(new Vector3(5, 5, 0)))).toBe(true);
});

it('keeps every caster inside one of at most four targets', () => {
  const random = new Random(11);
  for (let trial = 0; trial < 50; trial++) {
    const spheres = Array.from({ length: 1 + trial }, () => new Sphere(new Vector3().fromArray([0, 1, 2].map(() => random.between(-5, 5))), random.between(0.01, 2)));
    const targets = gatherTargets(spheres.map((sphere) => ({ sphere, albedo: 1 })));
    expect(targets.length).toBeLessThanOrEqual(4);
    for (const { center, radius } of spheres) expect(targets.some(({ sphere }) => sphere.distanceToPoint(center) + radius < 1e-9)).toBe(true);
  }
});

it('tells closed emitters from open ones', () => {
  const volumeOf = (geometry: BufferGeometry) => {
    const { position } = (geometry.index ? geometry.toNonIndexed() : geometry).rotateX(0.4).rotateY(1).translate(5, -3, 2).attributes;
    return enclosedVolume(Array.from({ length: position.count / 3 }, (_, i) => [0, 1, 2].map((corner) => new Vector3().fromBufferAttribute(position, 3 * i + corner))));
  };
  expect(volumeOf(new BoxGeometry(1, 2, 3))).toBeCloseTo(6, 3);
  expect(volumeOf(new BoxGeometry(1, 2, 3).scale(-1, 1, 1))).toBeCloseTo(-6, 3);
  for (const closed of [new IcosahedronGeometry(), new TorusGeometry(), new CylinderGeometry()]) expect(volumeOf(closed)).toBeGreaterThan(1);
  for (const open of [new PlaneGeometry(), new CylinderGeometry(1, 1, 1, 16, 1, true), new TorusGeometry(1, 0.4, 8, 8, 3)]) expect(volumeOf(open)).toBe(0);
});
