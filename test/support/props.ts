import {
  type BufferGeometry, Color, DataTexture, DoubleSide, EquirectangularReflectionMapping, FloatType, InstancedMesh, type Material, type Matrix4, Mesh,
  MeshLambertMaterial, MeshPhysicalMaterial, type MeshPhysicalMaterialParameters, type Object3D, OrthographicCamera, PerspectiveCamera, PlaneGeometry,
  RGBAFormat, Scene, type Texture, type Vector3Tuple,
} from 'three';
import { AreaLight, type AreaLightShape, exactSphere, skyTexture } from '../../src/core';

export const grey = (value: number) => new Color(value, value, value);

export const matte = (albedo: number, radiance = 0) => new MeshLambertMaterial({ color: grey(albedo), emissive: grey(radiance), side: DoubleSide });

export const physical = (values: MeshPhysicalMaterialParameters) => new MeshPhysicalMaterial({ side: DoubleSide, ...values });

export function sceneOf(...objects: Object3D[]): Scene {
  const scene = new Scene();
  for (const object of objects) scene.add(object);
  return scene;
}

export function placed<T extends Object3D>(object: T, position: Vector3Tuple, rotation?: Vector3Tuple, scale?: Vector3Tuple): T {
  object.position.fromArray(position);
  if (rotation) object.rotation.set(...rotation);
  if (scale) object.scale.fromArray(scale);
  return object;
}

export function instancesOf(geometry: BufferGeometry, material: Material, matrices: Matrix4[]): InstancedMesh {
  const mesh = new InstancedMesh(geometry, material, matrices.length);
  matrices.forEach((matrix, i) => mesh.setMatrixAt(i, matrix));
  return mesh;
}

/** At z = 0. In these scenes +Z is up, so an area light shines on it unturned. */
export const floor = (material: Material = matte(0.5), size = 10) => new Mesh(new PlaneGeometry(size, size), material);

export function areaLight(shape: AreaLightShape, width: number, height: number, radiance = 1): AreaLight {
  return Object.assign(new AreaLight(0xffffff, radiance, width, height), { shape });
}

/** Looks along -Z from `height`, at a square `size` wide. */
export function cameraAbove(size: number, height: number): OrthographicCamera {
  return placed(new OrthographicCamera(-size / 2, size / 2, size / 2, -size / 2, 0, 100), [0, 0, height]);
}

export function cameraAt(position: Vector3Tuple, fov = 40): PerspectiveCamera {
  const camera = placed(new PerspectiveCamera(fov, 1, 0.01, 100), position);
  camera.lookAt(0, 0, 0);
  return camera;
}

/** Surrounds a scene with a map that the camera sees too: by default, a radiance of 1 all around. */
export function surrounded(scene: Scene, map: Texture = skyTexture(grey(1), grey(1))): Scene {
  scene.environment = scene.background = map;
  return scene;
}

/** `texel` gives red, green and blue as bytes. */
export function byteTexture(size: number, texel: (x: number, y: number) => number[]): DataTexture {
  const bytes = Array.from({ length: size * size }, (_, i) => [...texel(i % size, Math.floor(i / size)), 255]).flat();
  const texture = new DataTexture(new Uint8Array(bytes), size, size);
  texture.needsUpdate = true;
  return texture;
}

/** A dim sky with three bright patches: toward +Z, across the map's seam and at a pole. */
export function peakedEnvironment(): DataTexture {
  const [width, height] = [64, 32];
  const data = new Float32Array(width * height * 4).map((_, i) => {
    const [x, y] = [(i >> 2) % width, Math.floor(i / 4 / width)];
    if (Math.abs(x - 46) < 3 && Math.abs(y - 18) < 2) return 40;
    return ((x + 2) % width < 4 && Math.abs(y - 10) < 3) || y === height - 1 ? 15 : 0.2;
  });
  const texture = new DataTexture(data, width, height, RGBAFormat, FloatType, EquirectangularReflectionMapping);
  texture.needsUpdate = true;
  return texture;
}

/** A ball on a floor under a light: noisy enough to tell one sample from the next. */
export function stillLife() {
  const ball = placed(new Mesh(exactSphere(0.5), matte(0.8)), [0, 0, 0.5]);
  const light = placed(areaLight('rect', 1, 1, 10), [1, 0, 3]);
  return { scene: sceneOf(floor(), ball, light), camera: cameraAt([0, -2, 2]), ball, light };
}
