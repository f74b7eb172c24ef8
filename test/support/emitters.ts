import { BackSide, BoxGeometry, type BufferGeometry, FrontSide, IcosahedronGeometry, Mesh, Object3D, PlaneGeometry, type Scene, type Side, DoubleSide } from 'three';
import { exactCone, exactCylinder, exactDisk, exactSphere } from '../../src/core';
import { areaLight, byteTexture, instancesOf, matte, peakedEnvironment, placed, sceneOf, surrounded } from './props';
import { Random } from './random';

const glow = (side: Side = DoubleSide) => Object.assign(matte(0, 2), { side });
const mappedGlow = () => Object.assign(glow(), { emissiveMap: byteTexture(4, (x, y) => [20 + 15 * x * x + 30 * y, 255, 255]) });

/** Turned, stretched and mirrored, above the origin. */
const askew = <T extends Object3D>(object: T) => placed(object, [0.3, -0.2, 1.5], [0.5, 0.4, 0.3], [-0.9, 0.5, 0.7]);
const lamp = (geometry: BufferGeometry, material = glow()) => sceneOf(askew(new Mesh(geometry, material)));

function copies(geometry: BufferGeometry, material = glow(FrontSide)): Scene {
  const random = new Random(3);
  return sceneOf(askew(instancesOf(geometry, material, [0, 1, 2, 3, 4].map(() => random.pose(new Object3D(), 0.7).matrix))));
}

/** A scene for each way of giving off light, all shining on the origin from +Z. */
export const EMITTERS: Record<string, () => Scene> = {
  'a near rectangle': () => sceneOf(placed(areaLight('rect', 2, 1), [0.4, 0.2, 0.8], [0.3, 0.2, 0.5])),
  'a far rectangle': () => sceneOf(placed(areaLight('rect', 1, 0.7), [0.4, 0.2, 4], [0.3, 0.2, 0.5])),
  'a rectangle that dips below the horizon': () => sceneOf(placed(areaLight('rect', 2, 2), [1, 0, 0.4], [0, 1.4, 0])),
  'an elliptical light': () => sceneOf(placed(areaLight('disk', 2, 1), [0.4, 0.2, 0.8], [0.3, 0.2, 0.5])),
  'a round sphere': () => sceneOf(placed(new Mesh(exactSphere(0.6), glow()), [0.3, 0.2, 1.2], [1, 2, 3])),
  'a mirrored round sphere with a map': () => sceneOf(placed(new Mesh(exactSphere(0.6), mappedGlow()), [0.3, 0.2, 1.2], [1, 2, 3], [-1, 1, 1])),
  'a sphere from inside': () => sceneOf(placed(new Mesh(exactSphere(3), glow(BackSide)), [0.5, 0.2, 1])),
  'a stretched sphere': () => lamp(exactSphere(), glow(FrontSide)),
  'a capped cylinder': () => lamp(exactCylinder(0.8, 1.5), glow(FrontSide)),
  'an open cylinder with a map': () => lamp(exactCylinder(0.8, 1.5, true), mappedGlow()),
  'a cone': () => lamp(exactCone(1, 2), glow(FrontSide)),
  'the back of a disk': () => lamp(exactDisk(), glow(BackSide)),
  'a disk with a map': () => lamp(exactDisk(), mappedGlow()),
  'the back of two triangles': () => lamp(new PlaneGeometry(2, 2), glow(BackSide)),
  'a box with a map': () => lamp(new BoxGeometry(), mappedGlow()),
  'a mesh of many triangles': () => lamp(new IcosahedronGeometry(1, 2), glow(FrontSide)),
  'instanced boxes': () => copies(new BoxGeometry(0.5, 0.5, 0.5)),
  'instanced boxes with a map': () => copies(new BoxGeometry(0.5, 0.5, 0.5), mappedGlow()),
  'instanced cones': () => copies(exactCone(0.3, 0.6)),
  'a peaked environment': () => surrounded(sceneOf(), peakedEnvironment()),
  'a turned environment': () => {
    const scene = surrounded(sceneOf(), peakedEnvironment());
    scene.environmentRotation.set(0.9, 0.7, 0.2);
    scene.environmentIntensity = 0.5;
    return scene;
  },
};

/** Every emitter above, scattered over the origin. It also compiles the one shader that serves them all. */
export function allEmitters(): Scene {
  const random = new Random(5);
  const groups = Object.entries(EMITTERS).filter(([name]) => !name.includes('inside')).map(([, build]) => {
    const group = new Object3D();
    for (const child of [...build().children]) group.add(child);
    return placed(group, [random.between(-4, 4), random.between(-4, 4), random.between(0.5, 2)]);
  });
  return surrounded(sceneOf(...groups), peakedEnvironment());
}
