import { AreaLight } from 'react-path-traced/core';
import {
  BufferAttribute, type BufferGeometry, DirectionalLight, IcosahedronGeometry, InstancedMesh, Matrix4, Mesh, MeshPhysicalMaterial, MeshStandardMaterial,
  type Object3D, PerspectiveCamera, PointLight, Scene, TorusKnotGeometry,
} from 'three';

const knot = (triangles: number, around: number) => new TorusKnotGeometry(1, 0.3, triangles / 2 / around, around);
const meshOf = (geometry: BufferGeometry) => new Mesh(geometry, new MeshStandardMaterial({ vertexColors: 'color' in geometry.attributes }));

/** The place of the `i`th of `count` things in a cube 3 wide, and its scale. */
function inGrid(i: number, count: number): Matrix4 {
  const side = Math.ceil(Math.cbrt(count));
  const [x, y, z] = [i % side, Math.floor(i / side) % side, Math.floor(i / side ** 2)].map((cell) => (3 * (cell + 0.5)) / side - 1.5);
  return new Matrix4().makeScale(0.8 / side, 0.8 / side, 0.8 / side).setPosition(x, y, z);
}

function coloured(geometry: BufferGeometry): BufferGeometry {
  return geometry.setAttribute('color', new BufferAttribute(new Float32Array(geometry.attributes.normal.array).map(Math.abs), 3));
}

function faceted(geometry: BufferGeometry): BufferGeometry {
  geometry.computeVertexNormals();
  return geometry;
}

const FINISHES = [{}, { transmission: 1, thickness: 1, roughness: 0 }, { metalness: 1, roughness: 0.1 }, { clearcoat: 1 }];

const manyMeshes = () => Array.from({ length: 1000 }, (_, i) => {
  const mesh = meshOf(knot(1000, 10));
  mesh.applyMatrix4(inGrid(i, 1000));
  return mesh;
});

function lamps(): Object3D[] {
  const lights = [new AreaLight(0xffffff, 50, 0.3, 0.3), new AreaLight(0xffffff, 50, 0.3, 0.3), new PointLight(), new PointLight()];
  lights.forEach((light, i) => light.position.set(i - 1.5, 2, 3));
  return lights;
}

export const CONTENTS: Record<string, () => Object3D[]> = {
  'one-mesh': () => [meshOf(knot(1e6, 100))],
  'no-index': () => [meshOf(faceted(knot(1e6, 100).toNonIndexed()))],
  'no-index-colours': () => [meshOf(coloured(knot(1e6, 100).toNonIndexed()))],
  '1000-meshes': manyMeshes,
  'glass-and-metal': () => [...manyMeshes().map((mesh, i) => Object.assign(mesh, { material: new MeshPhysicalMaterial(FINISHES[i % FINISHES.length]) })), ...lamps()],
  'emissive': () => [meshOf(knot(1e6, 100)), new Mesh(knot(2e4, 20).translate(3, 0, 0), new MeshStandardMaterial({ emissive: 0xffffff }))],
  'glowing': () => CONTENTS.emissive().reverse(),
  'instances': () => {
    const mesh = new InstancedMesh(new IcosahedronGeometry(1, 0), new MeshStandardMaterial(), 1e5);
    for (let i = 0; i < mesh.count; i++) mesh.setMatrixAt(i, inGrid(i, mesh.count));
    return [mesh];
  },
  '70k': () => [meshOf(knot(7e4, 50))],
};

/** The content, and one small part to edit. */
export function largeScene(name: string) {
  const content = CONTENTS[name]();
  const small = meshOf(knot(1000, 10));
  small.position.y = 3;
  const light = new DirectionalLight();
  const scene = new Scene().add(...content, small, light);
  const camera = new PerspectiveCamera();
  camera.position.z = 8;
  const counts = content.filter((object) => 'isMesh' in object).map((object) => {
    const { index, attributes } = (object as Mesh).geometry;
    return object instanceof InstancedMesh ? object.count : (index ?? attributes.position).count / 3;
  });
  return { scene, camera, small, light, large: content[0] as Mesh<BufferGeometry, MeshStandardMaterial>, items: counts.reduce((sum, count) => sum + count) };
}
