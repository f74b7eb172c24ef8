// The random scenes that the denoiser learns from. They share nothing with the benchmark's.
import {
  BoxGeometry, type BufferGeometry, Color, CylinderGeometry, DataTexture, DirectionalLight, EquirectangularReflectionMapping, FloatType, IcosahedronGeometry,
  LatheGeometry, LinearFilter, type Material, Mesh, type Object3D, PerspectiveCamera, PlaneGeometry, PointLight, RectAreaLight, RGBAFormat, Scene, SphereGeometry,
  TorusGeometry, TorusKnotGeometry, Vector2, Vector3,
} from 'three';
import { ShadowCatcher } from '../../src/core';
import { Random } from '../../test/support/random';
import { clearMaterial, faintMaterial, glintingMaterial, glowing, matte, plainMaterial, polishedMaterial, richMaterial, someColor, tintedMaterial } from './materials';

const tint = (random: Random) => new Color().setHSL(random.next(), random.between(0, 0.8), 0.7);

function lumps(random: Random): BufferGeometry {
  const geometry = new IcosahedronGeometry(0.9, 14);
  const waves = [3, 6, 14, 30].map((frequency) => random.direction().multiplyScalar(frequency));
  const point = new Vector3();
  for (let i = 0; i < geometry.attributes.position.count; i++) {
    point.fromBufferAttribute(geometry.attributes.position, i);
    point.multiplyScalar(waves.reduce((scale, wave) => scale + (0.4 * Math.sin(wave.dot(point)) * Math.cos(wave.length() * point.y)) / wave.length(), 1));
    geometry.attributes.position.setXYZ(i, point.x, point.y, point.z);
  }
  geometry.computeVertexNormals();
  return geometry;
}

/** A cup or a bottle with a wall, along which light can be trapped. */
function vessel(random: Random): BufferGeometry {
  const [wall, wave, phase] = [random.between(0.02, 0.1), random.between(1, 4), random.between(0, 6)];
  const side = (inset: number) => Array.from({ length: 17 }, (_, i) => new Vector2(0.5 + 0.25 * Math.sin(phase + (wave * i) / 8) - inset, Math.max(i / 8, 3 * inset) - 1));
  return new LatheGeometry([new Vector2(0, -1), ...side(0), ...side(wall).reverse(), new Vector2(0, 3 * wall - 1)], 32);
}

const SHAPES: ((random: Random) => BufferGeometry)[] = [
  () => new SphereGeometry(1, 48, 24),
  () => new SphereGeometry(1, 48, 24),
  (random) => new BoxGeometry(random.between(0.3, 2), 2, random.between(0.8, 2)),
  (random) => new BoxGeometry(random.between(0.3, 2), 2, random.between(0.8, 2)),
  (random) => new CylinderGeometry(random.between(0, 0.8), 0.8, 2, 40),
  (random) => new TorusKnotGeometry(0.6, random.between(0.05, 0.25), 96, 12),
  (random) => new TorusGeometry(0.9, random.pick([0.02, 0.1, 0.3]), 12, 48),
  lumps,
];

/** A dim gradient, with a sun or with soft boxes. */
function sky(random: Random): DataTexture {
  const [width, height] = [256, 128];
  const kind = random.below(3);
  const spots = Array.from({ length: [0, 1, 3][kind] }, () => {
    const radius = kind === 1 ? random.between(0.02, 0.05) : random.between(0.1, 0.5);
    const direction = random.direction().setY(random.between(0.3, 1)).normalize();
    return { direction, cosine: Math.cos(radius), radiance: tint(random).multiplyScalar(random.between(0.3, 1.2) / (kind * radius ** 2)) };
  });
  const [low, high] = [0, 1].map(() => tint(random).multiplyScalar(kind ? random.between(0.1, 0.6) : random.between(0.6, 1.5)));
  const data = new Float32Array(width * height * 4).fill(1);
  for (let i = 0; i < width * height; i++) {
    const direction = new Vector3().setFromSphericalCoords(1, Math.PI * (1 - (Math.floor(i / width) + 0.5) / height), (2 * Math.PI * (i % width)) / width);
    const color = low.clone().lerp(high, 0.5 + 0.5 * direction.y);
    if (kind) color.multiplyScalar(1 + 0.6 * Math.sign(Math.sin(9 * direction.x + 5 * direction.z) * Math.sin(7 * direction.y)));
    for (const spot of spots) if (direction.dot(spot.direction) > spot.cosine) color.add(spot.radiance);
    color.toArray(data, 4 * i);
  }
  const texture = new DataTexture(data, width, height, RGBAFormat, FloatType, EquirectangularReflectionMapping);
  return Object.assign(texture, { minFilter: LinearFilter, magFilter: LinearFilter, needsUpdate: true });
}

function lamp(random: Random): Object3D {
  const size = random.between(0.2, 1.4);
  const power = tint(random).multiplyScalar(random.between(5, 25));
  const light = random.pick<() => Object3D>([
    () => new RectAreaLight(power, 1 / size ** 2, size, size),
    () => new RectAreaLight(power, 1 / size ** 2, size, size),
    () => new PointLight(power, 0.8),
    () => new Mesh(new IcosahedronGeometry(size / 4), glowing(power.multiplyScalar(5 / size ** 2))),
  ])();
  light.position.set(random.between(-1.5, 1.5), random.between(1.8, 2.6), random.between(-1.2, 1.8));
  light.lookAt(random.point(1).setY(0));
  return light;
}

function wall(material: Material, size: number, position: Vector3, facing: Vector3): Mesh {
  const mesh = new Mesh(new PlaneGeometry(size, size), material);
  mesh.lookAt(facing);
  mesh.position.copy(position);
  return mesh;
}

const SETTINGS = {
  plain: ['room', 'room', 'floor', 'night'],
  rich: ['room', 'floor', 'floor', 'catcher', 'catcher'],
  glints: ['floor', 'floor', 'night', 'catcher'],
  shadows: ['catcher'],
  trinkets: ['floor', 'floor', 'floor', 'catcher'],
  glassware: ['floor', 'floor', 'catcher'],
  sparkle: ['night'],
};
export type Kind = keyof typeof SETTINGS | 'panel' | 'shadedPanel' | 'faintPanel' | 'sheets';

/** A flat relief under a lamp, from close by. It has much fine detail and little noise, so there is more to lose than to gain. */
function panel(random: Random, kind: Kind) {
  const material = kind === 'faintPanel' ? faintMaterial(random) : glintingMaterial(random);
  for (const relief of [material.normalMap, material.clearcoatNormalMap]) relief?.repeat.setScalar(random.pick([0.7, 1.2, 3]) * random.between(0.7, 1.5));
  const scene = new Scene().add(wall(material, 2, new Vector3(), new Vector3(0, 0, 1)));
  const sun = random.pick([new PointLight(tint(random), random.between(20, 300)), new DirectionalLight(tint(random), random.between(1, 8))]);
  sun.position.copy(random.point(2).setZ(random.between(3, 7)));
  const fill = new RectAreaLight(tint(random), random.between(0.1, 1.5), 6, 6).translateZ(4).translateX(random.pick([0, 5]));
  const camera = new PerspectiveCamera(random.between(15, 35), 1, 0.01, 100);
  camera.position.copy(random.point(1).setZ(3));
  camera.lookAt(0, 0, 0);
  if (kind === 'shadedPanel') {
    // A second lamp lights much of the panel, and the first glints on in its shadow.
    fill.intensity *= random.pick([0, 0.1]);
    const lamp = new DirectionalLight(tint(random), random.between(1, 4)).translateY(3).translateZ(random.between(1, 2));
    scene.add(lamp, wall(matte(someColor(random)), 1.2, lamp.position.clone().multiplyScalar(0.7).setX(random.between(-0.7, 0.7)), new Vector3(0, 0, 1)));
  }
  return { scene: scene.add(sun, fill), camera };
}

/** Half-clear slabs before an open background, some with wires across them. Their transparency is even, but noisy. */
function sheets(random: Random) {
  const scene = Object.assign(new Scene(), { environment: sky(random) });
  const add = (size: number[], material: Material, depth: number) => {
    const mesh = new Mesh(new BoxGeometry(...size), material);
    mesh.position.copy(random.point(0.5).setZ(depth));
    mesh.rotation.setFromVector3(random.point(0.3));
    scene.add(mesh);
  };
  for (let i = random.pick([1, 1, 2]); i > 0; i--) add([random.between(1, 3), random.between(1, 3), 0.1], tintedMaterial(random), -i / 2);
  for (let i = random.pick([0, 0, 6]); i > 0; i--) add([random.between(0.003, 0.03), 3, 0.003], matte(someColor(random)), 0.4);
  return { scene, camera: new PerspectiveCamera(random.between(15, 35), 1, 0.01, 100).translateZ(4) };
}

/** Some things in a room, on a floor or on a shadow catcher, seen through a window of `size` pixels on a larger picture. */
export function randomScene(seed: number, kind: Kind, size: number) {
  const rich = kind !== 'plain' && kind !== 'shadows';
  const random = new Random(Math.imul(seed + 1, 0x9e3779b1));
  if (kind === 'panel' || kind === 'shadedPanel' || kind === 'faintPanel') return panel(random, kind);
  if (kind === 'sheets') return sheets(random);
  const scene = new Scene();
  const setting = random.pick(SETTINGS[kind]);
  const ground = () => {
    if (kind === 'sparkle') return glintingMaterial(random);
    return rich && random.next() < 0.4 ? richMaterial(random, false) : matte(someColor(random).lerp(new Color(0.75, 0.75, 0.75), random.pick([0.1, 0.9])));
  };

  scene.add(setting === 'catcher' ? new ShadowCatcher() : wall(ground(), setting === 'room' ? 4.4 : random.between(4, 14), new Vector3(), new Vector3(0, 1, 0)));
  if (setting === 'room') {
    for (const [x, y, z] of [[-2.2, 0, 0], [2.2, 0, 0], [0, 0, -2.2], [0, 2.2, 0]]) scene.add(wall(ground(), 4.4, new Vector3(x, y + 0.9, z), new Vector3(-x, -y, -z)));
  }
  if (setting === 'room' || setting === 'night') for (let i = random.pick([1, 1, 2, 4]); i > 0; i--) scene.add(lamp(random));
  else scene.environment = sky(random);
  if (setting === 'night' && random.next() < 0.6) scene.add(new DirectionalLight(tint(random), random.between(0.5, 3)).translateX(random.between(-2, 2)).translateZ(0.5));
  // Near the camera's mirror image, so that the floor glitters.
  if (kind === 'sparkle') scene.add(new PointLight(tint(random), random.between(50, 400)).translateY(random.between(2, 5)).translateZ(-random.between(2, 6)));
  if (setting !== 'catcher') scene.background = scene.environment ?? new Color(0);

  const isCrowd = kind === 'trinkets' || (kind === 'glints' && random.next() < 0.3);
  const finish = () => {
    if (kind === 'trinkets') return polishedMaterial(random);
    return (kind === 'glints' && !isCrowd) || kind === 'sparkle' ? glintingMaterial(random) : rich ? richMaterial(random, true) : plainMaterial(random);
  };
  const things = Array.from({ length: (3 + random.below(5)) * (kind === 'trinkets' ? 16 : isCrowd ? 8 : 1) }, (_, i) => {
    const mesh = kind === 'glassware' && i % 3 < 2 ? new Mesh(vessel(random), clearMaterial(random)) : new Mesh(random.pick(SHAPES)(random), finish());
    const scale = random.between(0.25, 0.7) * (isCrowd ? 0.3 : 1);
    mesh.scale.setScalar(scale);
    mesh.position.copy(random.point(1.3).setY(scale + (isCrowd ? random.next() : 0)));
    mesh.rotation.set(random.pick([0, 0, random.next()]), random.between(0, 6), 0);
    return mesh;
  });
  scene.add(...things);

  const camera = new PerspectiveCamera(40, 1, 0.01, 100);
  camera.position.set(random.between(-2, 2), random.between(0.6, 2.6), random.between(4.5, 6));
  camera.lookAt(random.pick(things).position.clone().add(random.point(0.45)).multiply(new Vector3(1, kind === 'shadows' ? -0.2 : random.pick([0.3, 0.6, 1, 1.8]), 1)));
  const frame = size * random.pick([1.2, 1.6, 2, 2.5, 3, 5]);
  camera.setViewOffset(frame, frame, (frame - size) / 2, (frame - size) / 2, size, size);
  return { scene, camera };
}
