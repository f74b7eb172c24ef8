import {
  BoxGeometry, Color, DataTexture, Group, InstancedMesh, Layers, Matrix4, Mesh, MeshPhongMaterial, MeshPhysicalMaterial, type Object3D, Plane, PlaneGeometry,
  SpotLight, Vector2,
} from 'three';
import { expect, it, onTestFinished } from 'vitest';
import { environmentTableOf } from '../../src/scene/lights/environmentTable';
import { MAP_NAMES } from '../../src/scene/materials/maps';
import { TracedMaterial } from '../../src/scene/materials/TracedMaterial';
import { PackedScene } from '../../src/scene/PackedScene';
import { sceneOf } from '../support/props';
import { Random } from '../support/random';

const texture = () => Object.assign(new DataTexture(new Uint8Array(4), 1, 1), { needsUpdate: true });
const DEVICE = { clipping: { clippingPlanes: [], localClippingEnabled: true }, meanOf: () => 1 };

function watch(...objects: Object3D[]) {
  const scene = sceneOf(...objects);
  const packed = new PackedScene(4096, () => {});
  onTestFinished(() => packed.dispose());
  function update() {
    scene.updateMatrixWorld();
    const changed = packed.update(scene, new Layers(), null, 0);
    packed.heap.dirtyRows.clear();
    return changed;
  }
  update();
  return { scene, packed, update };
}

it.each([MeshPhysicalMaterial, MeshPhongMaterial])('notices each property that it reads of a material (%#)', (Material) => {
  const read = new Set<string>();
  const source = Object.assign(new Material({ transparent: true, opacity: 0.5, polygonOffset: true }), Object.fromEntries(MAP_NAMES.map((name) => [name, texture()])));
  const traced = new TracedMaterial(new Proxy(source, { get: (target, name) => (read.add(String(name)), Reflect.get(target, name)) }));
  traced.refresh(DEVICE);
  const names = [...read].filter((name) => name in source && !name.startsWith('is'));
  expect(names.length).toBeGreaterThan(30);
  for (const name of names) {
    const value: unknown = Reflect.get(source, name);
    if (value instanceof Color) value.g += 0.25;
    else if (value instanceof Vector2) value.y++;
    else Reflect.set(source, name, name === 'clippingPlanes' ? [new Plane()] : value instanceof DataTexture ? texture() : typeof value === 'boolean' ? !value : value === 0.5 ? 0.25 : 0.5);
    expect([name, traced.refresh(DEVICE), traced.refresh(DEVICE)]).toEqual([name, true, false]);
  }
});

it('notices each edit of a scene that has been still, in any order', () => {
  const mesh = new Mesh(new BoxGeometry(), new MeshPhysicalMaterial());
  const faces = new Mesh(new BoxGeometry(), Array.from({ length: 6 }, () => new MeshPhysicalMaterial()));
  const copies = new InstancedMesh(new BoxGeometry(), new MeshPhysicalMaterial(), 3);
  const [holder, spot] = [new Group().add(faces), new SpotLight()];
  const { update } = watch(mesh, holder, copies, spot);
  const random = new Random(5);
  const edits = [
    () => (holder.position.x += 1),
    () => (mesh.material = new MeshPhysicalMaterial()),
    () => (mesh.geometry = new BoxGeometry(random.next())),
    () => mesh.geometry.scale(1, 2, 1),
    () => mesh.geometry.setDrawRange(0, mesh.geometry.drawRange.count === 6 ? 12 : 6),
    () => (mesh.geometry.attributes.color ? mesh.geometry.deleteAttribute('color') : mesh.geometry.setAttribute('color', mesh.geometry.attributes.normal.clone())),
    () => (faces.material[0].visible = !faces.material[0].visible),
    () => (faces.material[1].colorWrite = !faces.material[1].colorWrite),
    () => (faces.material[2] = new MeshPhysicalMaterial()),
    () => (faces.geometry.groups[3].count ^= 5),
    () => (faces.geometry.groups[4].materialIndex! ^= 1),
    () => copies.setMatrixAt(0, new Matrix4().setPosition(random.point())),
    () => (copies.count ^= 1),
    () => (spot.map = spot.map ? null : texture()),
  ];
  for (let i = 0; i < 200; i++) {
    const edit = random.pick(edits);
    edit();
    expect([String(edit), update(), update()]).toEqual([String(edit), true, false]);
  }
});

it('frees the maps of a mesh that is removed while hidden', () => {
  const mesh = new Mesh(new BoxGeometry(), new MeshPhysicalMaterial({ map: texture() }));
  const { scene, packed, update } = watch(mesh);
  const held = [() => (mesh.visible = false), () => {}, () => scene.remove(mesh)].map((edit) => (edit(), update(), packed.materials.atlases.dataAtlas.entries.size));
  expect(held).toEqual([1, 1, 0]);
});

it('prepares many emitters over several updates, and ends with the scene as last left', () => {
  const glowing = (side: number) => new Mesh(new PlaneGeometry(1, 1, side, side), new MeshPhysicalMaterial({ emissive: 0xffffff }));
  const first = glowing(80);
  const { scene, packed, update } = watch(first);
  expect([packed.isPacked, packed.isReady, packed.knowsFeatures]).toEqual([true, false, false]);
  scene.remove(first).add(glowing(40));
  do update();
  while (!packed.isReady);
  const [{ count, total }, ...others] = packed.lights.sources;
  expect([count, others.length, packed.features.has('TRIANGLE_LIGHTS')]).toEqual([3200, 0, true]);
  expect(total).toBeCloseTo(1, 4);
});

it("gives each level of an environment's table chances that add up to one", () => {
  const quarters = new Random(9).floats(32 * 32).map((value) => value ** 8);
  const { chances, levels } = environmentTableOf(5, quarters);
  expect(levels).toBe(5);
  for (let level = 0, at = 0; level < levels; at += 4 * 4 ** level++) {
    expect(chances.subarray(at, at + 4 * 4 ** level).reduce((sum, chance) => sum + chance)).toBeCloseTo(1, 5);
  }
});
