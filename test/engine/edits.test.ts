import {
  BoxGeometry, type BufferGeometry, Color, DirectionalLight, Group, IcosahedronGeometry, InstancedMesh, type Light, Mesh, type MeshLambertMaterial, Object3D, PointLight,
  type Scene, SRGBColorSpace,
} from 'three';
import { beforeAll, expect, it } from 'vitest';
import { exactCylinder, exactPlane, exactSphere } from '../../src/core';
import { areaLight, byteTexture, cameraAt, instancesOf, matte, peakedEnvironment, placed, sceneOf, surrounded } from '../support/props';
import { Random } from '../support/random';
import { channel, sum } from '../support/statistics';
import { finish, ownTracer, sharedTracer } from '../support/tracing';

const SIZE = 32;
const { renderer, tracer, trace } = sharedTracer(SIZE);
const camera = cameraAt([1, -4, 5], 50);

type Thing = Mesh<BufferGeometry, MeshLambertMaterial>;

const GEOMETRIES = [() => new BoxGeometry(), () => new IcosahedronGeometry(0.7, 2), () => exactSphere(0.6), () => exactCylinder(0.5)];
const LIGHTS = [() => new PointLight(), () => new DirectionalLight(), () => areaLight('rect', 1, 1, 5)];

const colorOf = (random: Random) => new Color(random.next(), random.next(), random.next());
const noiseMap = (random: Random) => Object.assign(byteTexture(1 + random.below(8), () => [...random.floats(3)].map((u) => 255 * u)), random.pick([{}, { colorSpace: SRGBColorSpace }]));
const poseOf = (random: Random) => random.pose(new Object3D(), 1).matrix;

function newThing(random: Random, geometry: BufferGeometry = random.pick(GEOMETRIES)(), material = matte(0.6)): Thing {
  return random.pose(random.next() < 0.3 ? instancesOf(geometry, material, [poseOf(random), poseOf(random), poseOf(random)]) : new Mesh(geometry, material), 2) as Thing;
}

interface Context {
  random: Random;
  scene: Scene;
  things: Group;
  lights: Group;
  thing: Thing;
  other: Thing;
  /** Objects that were removed, and may come back. */
  attic: Object3D[];
}

const EDITS: Record<string, (context: Context) => unknown> = {
  add: ({ random, things }) => things.add(newThing(random)),
  addSharing: ({ random, things, thing, other }) => things.add(newThing(random, thing.geometry, other.material)),
  remove: ({ things, thing, attic }) => things.children.length > 2 && attic.push(thing.removeFromParent()),
  bringBack: ({ things, attic }) => attic.length > 0 && things.add(attic.pop()!),
  move: ({ random, thing }) => random.pose(thing, 2),
  moveAll: ({ random, things }) => things.position.copy(random.point(0.5)),
  toggle: ({ thing }) => (thing.visible = !thing.visible),
  toggleMaterial: ({ thing }) => (thing.material.visible = !thing.material.visible),
  paint: ({ random, thing }) => thing.material.color.copy(colorOf(random)),
  glow: ({ random, thing }) => thing.material.emissive.copy(colorOf(random)).multiplyScalar(random.pick([0, 1, 1])),
  swapMaterial: ({ thing, other }) => ([thing.material, other.material] = [other.material, thing.material]),
  swapGeometry: ({ thing, other }) => ([thing.geometry, other.geometry] = [other.geometry, thing.geometry]),
  map: ({ random, thing, other }) => (thing.material.map = random.pick([noiseMap(random), noiseMap(random), other.material.map?.clone() ?? null, null])),
  repaintMap: ({ random, thing: { material: { map } } }) => map && Object.assign(map, { needsUpdate: true }) && (map.image as ImageData).data.fill(random.below(256)),
  shiftMap: ({ random, thing }) => thing.material.map?.offset.setX(random.next()),
  deform: ({ random, thing }) => thing.geometry.scale(random.between(0.7, 1.4), 1, 1),
  cut: ({ random, thing }) => thing.geometry.setDrawRange(3 * random.below(4), random.pick([0, 18, Infinity])),
  instances: ({ random, thing }) => thing instanceof InstancedMesh && Object.assign(thing, { count: random.below(4) }).setMatrixAt(0, poseOf(random)),
  addLight: ({ random, lights }) => lights.add(placed(random.pick(LIGHTS)(), [random.between(-2, 2), random.between(-2, 2), 3])),
  dimLight: ({ random, lights }) => lights.children.length > 0 && ((random.pick(lights.children) as Light).intensity = random.pick([0, 2, 6])),
  removeLight: ({ random, lights }) => random.pick(lights.children)?.removeFromParent(),
  surround: ({ random, scene }) => (scene.environment = random.pick([null, peakedEnvironment()])),
  turnSurroundings: ({ random, scene }) => Object.assign(scene, { environmentIntensity: random.pick([0, 0.3]) }).environmentRotation.set(random.next(), 0, 0),
};

const ground = () => placed(new Mesh(exactPlane(), matte(0.5)), [0, 0, -2]);

beforeAll(async () => {
  const random = new Random(0);
  const material = Object.assign(matte(0.5, 1), { map: noiseMap(random) });
  const everything = GEOMETRIES.map((geometry) => instancesOf(geometry(), material, [poseOf(random)]));
  await trace(surrounded(sceneOf(ground(), ...everything, ...LIGHTS.map((light) => light())), peakedEnvironment()), camera, { samples: 1 });
});

it.each([1, 2, 3, 4, 5, 6, 7, 8])('random edits, from seed %i, end on the picture that a fresh tracer gives', async (seed) => {
  const random = new Random(seed);
  const [things, lights, attic] = [new Group().add(newThing(random), newThing(random), newThing(random)), new Group(), []];
  const scene = sceneOf(ground(), things, lights, placed(new PointLight(0xffffff, 20), [0, 0, 4]));
  tracer.pause();
  for (let step = 0; step < 150; step++) {
    const [thing, other] = [0, 1].map(() => random.pick(things.children) as Thing);
    random.pick(Object.values(EDITS))({ random, scene, things, lights, thing, other, attic });
    if (random.next() < 0.7) tracer.advance(scene, camera);
  }
  const edited = await trace(scene, camera, { samples: 8 });
  const fresh = await finish(ownTracer(renderer, { samples: 8 }), scene, camera);
  // The two shaders hold different features, and rounding can send a rare path another way.
  const unlike = channel(edited, 1).map((value, i) => +(Math.abs(value - fresh[4 * i + 1]) > 1e-3 * (1 + value)));
  expect(sum(unlike) / SIZE ** 2).toBeLessThan(0.01);
});
