import { AreaLight, Fog, ShadowCatcher, type Settings } from 'react-path-traced/core';
import {
  Box3, type BufferGeometry, Color, DoubleSide, Group, HemisphereLight, IcosahedronGeometry, InstancedMesh, type Material, Mesh, MeshPhysicalMaterial,
  type MeshPhysicalMaterialParameters, Object3D, PlaneGeometry, TorusKnotGeometry, Vector3,
} from 'three';
import { Random } from '../../test/support/random';

export const CAMERA = { position: [0, 2.2, 5] as [number, number, number], target: [0, 0.7, 0] as [number, number, number], fov: 35 };

export interface Feature {
  material?: MeshPhysicalMaterialParameters;
  settings?: Partial<Settings>;
  /** Alters the finished scene. */
  stage?: (group: Group) => unknown;
}

const PLASTIC = { specularIntensity: 1, roughness: 0.4 };
const METAL = { metalness: 1, roughness: 0.3 };
const GLASS = { transmission: 1, thickness: 1, roughness: 0, specularIntensity: 1 };
const NO_LIGHT_PATHS = { advanced: { lightTracing: false } };

/** Each is added to the first, but for those that need another lobe under them. */
export const FEATURES: Record<string, Feature> = {
  'matte': {},
  'rough-diffuse': { material: { diffuseRoughness: 1 } },
  'plastic': { material: PLASTIC },
  'metal': { material: METAL },
  'anisotropy': { material: { ...METAL, anisotropy: 0.8 } },
  'retroreflection': { material: { ...METAL, retroreflectivity: 0.5 } },
  'iridescence': { material: { ...PLASTIC, iridescence: 1 } },
  'sheen': { material: { sheen: 1, sheenColor: 0xffffff, sheenRoughness: 0.5 } },
  'clearcoat': { material: { clearcoat: 1, clearcoatRoughness: 0.1 } },
  'glass': { material: GLASS },
  'rough-glass': { material: { ...GLASS, roughness: 0.3 } },
  'dispersion': { material: { ...GLASS, dispersion: 5 } },
  'alpha': { material: { transparent: true, opacity: 0.5 } },
  'fog': { stage: (group) => group.add(new Fog(0.1)) },
  'depth-of-field': { settings: { depthOfField: true } },
  'caustics': { material: GLASS, settings: { advanced: {} }, stage: (group) => Object.assign(group.getObjectByName('lamp')!, { width: 0.1, height: 0.1, intensity: 3000 }) },
  'catcher': { stage: (group) => group.remove(group.getObjectByName('floor')!).add(new ShadowCatcher()) },
};

/** Light paths are a feature of their own, so the other rows go without. */
export const settingsOf = ({ settings }: Feature): Partial<Settings> => ({ ...NO_LIGHT_PATHS, ...settings });

const knot = (triangles: number, p = 2, q = 3) => {
  const around = Math.ceil(Math.sqrt(triangles / 16));
  return new TorusKnotGeometry(0.6, 0.2, Math.ceil(triangles / 2 / around), around, p, q);
};

function materialOf(random: Random, values?: MeshPhysicalMaterialParameters): Material {
  return new MeshPhysicalMaterial({ color: new Color().setHSL(random.next(), 0.5, 0.7), specularIntensity: 0, ...values });
}

/** Somewhere in the box above the floor that the camera sees. */
function scatter<T extends Object3D>(random: Random, object: T, size: number): T {
  object.position.set(random.between(-1.5, 1.5), random.between(0.2, 1.6), random.between(-1.5, 1.5));
  object.rotation.setFromVector3(random.point(Math.PI));
  object.scale.setScalar(size);
  object.updateMatrix();
  return object;
}

function lampAt(position: Vector3, side: number, intensity: number): AreaLight {
  const lamp = new AreaLight(0xffffff, intensity, side, side);
  lamp.position.copy(position);
  lamp.rotateX(-Math.PI / 2);
  return lamp;
}

/** The content on a floor, under a lamp and a dim sky. */
export function onFloor(...content: Object3D[]): Group {
  const floor = Object.assign(new Mesh(new PlaneGeometry(12, 12).rotateX(-Math.PI / 2), new MeshPhysicalMaterial({ specularIntensity: 0 })), { name: 'floor' });
  const lamp = Object.assign(lampAt(new Vector3(0.5, 4, 0.5), 2, 8), { name: 'lamp' });
  return new Group().add(floor, lamp, new HemisphereLight(0xffffff, 0x444444, 0.5), ...content);
}

function instances(random: Random, count: number, size: number, material: Material): InstancedMesh {
  const mesh = new InstancedMesh(new IcosahedronGeometry(1, 1), material, count);
  for (let i = 0; i < count; i++) mesh.setMatrixAt(i, scatter(random, new Object3D(), size).matrix);
  return mesh;
}

/** Two units large, standing at the origin. */
export function fitted(model: Object3D): Object3D {
  const box = new Box3().setFromObject(model);
  const holder = new Group().add(model);
  holder.scale.setScalar(2 / Math.max(...box.getSize(new Vector3())));
  holder.position.copy(box.getCenter(new Vector3()).setY(box.min.y)).multiplyScalar(-holder.scale.x);
  return holder;
}

/** The shapes of one input, which every feature's scene shares. */
export class Input {
  private readonly shapes: BufferGeometry[];

  constructor(private readonly seed: number, meshes: number, trianglesEach: number, private readonly model: Object3D | null) {
    const random = new Random(seed);
    this.shapes = Array.from({ length: meshes }, () => knot(trianglesEach, 1 + random.below(3), 1 + random.below(5)));
  }

  sceneWith({ material, stage }: Feature): Group {
    const random = new Random(this.seed + 1);
    const { shapes } = this;
    const content: Mesh[] = shapes.map((shape) => scatter(random, new Mesh(shape, materialOf(random, material)), 1.2 / Math.sqrt(shapes.length)));
    content.push(instances(random, shapes.length, 0.3 / Math.sqrt(shapes.length), materialOf(random, material)));
    this.model?.updateMatrixWorld();
    this.model?.traverse((object) => {
      if (!(object instanceof Mesh)) return;
      const mesh = new Mesh(object.geometry, materialOf(random, material));
      mesh.applyMatrix4(object.matrixWorld);
      content.push(mesh);
    });
    const group = onFloor(...content);
    stage?.(group);
    return group;
  }
}

function underLights(random: Random, count: number, lightAt: (position: Vector3, side: number) => Object3D): Group {
  const group = onFloor(scatter(random, new Mesh(knot(2000), materialOf(random, PLASTIC)), 1));
  group.remove(group.getObjectByName('lamp')!);
  return group.add(...Array.from({ length: count }, () => lightAt(random.point(2).setY(random.between(2.5, 3.5)), 2 / Math.sqrt(count))));
}

/** Scenes that look much the same whatever the count, and the smaller of the two counts that are compared. */
export const GROWING: Record<string, { count: number; scene(random: Random, count: number): Group }> = {
  'triangles': { count: 50_000, scene: (random, count) => onFloor(scatter(random, new Mesh(knot(count), materialOf(random, PLASTIC)), 1.3)) },
  'instances': { count: 5000, scene: (random, count) => onFloor(instances(random, count, 1 / Math.sqrt(count), materialOf(random, PLASTIC))) },
  'emissive-lights': {
    count: 100,
    scene(random, count) {
      const glow = new MeshPhysicalMaterial({ emissive: 0xffffff, emissiveIntensity: 8, specularIntensity: 0, side: DoubleSide });
      return underLights(random, count, ({ x, y, z }, side) => new Mesh(new PlaneGeometry(side, side).rotateX(Math.PI / 2).translate(x, y, z), glow));
    },
  },
  'area-lights': { count: 10, scene: (random, count) => underLights(random, count, (position, side) => lampAt(position, side, 8)) },
  'materials': {
    count: 100,
    scene(random, count) {
      const shape = new IcosahedronGeometry(1, 1);
      const meshes = Array.from({ length: 1000 }, () => scatter(random, new Mesh<BufferGeometry, Material>(shape), 0.05));
      const materials = Array.from({ length: count }, () => materialOf(random, { ...PLASTIC, roughness: random.between(0.4, 0.8) }));
      return onFloor(...meshes.map((mesh, i) => Object.assign(mesh, { material: materials[i % count] })));
    },
  },
};
