import type { InstancedMesh, Mesh, Object3D, SkinnedMesh, Texture } from 'three';
import { type Disposable, FileCache } from './FileCache';

export interface LoadedModel extends Disposable {
  /** A copy of the nodes, which shares the geometry, materials and textures. */
  instantiate(): Disposable & { root: Object3D };
}

const instanceRoots = new WeakSet<Object3D>();

/** Whether `object` came from a model file, with all below it, and was not declared by the app. */
export const isModelRoot = (object: Object3D) => instanceRoots.has(object);

function disposeShared(object: Object3D): void {
  const { geometry, material = [] } = object as Partial<Mesh>;
  geometry?.dispose();
  for (const each of [material].flat()) {
    for (const value of Object.values(each) as (Texture | null)[]) if (value?.isTexture) value.dispose();
    each.dispose();
  }
}

function disposeOwn(object: Object3D): void {
  (object as Partial<SkinnedMesh>).skeleton?.dispose();
  if ((object as InstancedMesh).isInstancedMesh) (object as InstancedMesh).dispose();
}

export const models = /* @__PURE__ */ new FileCache(async (url): Promise<LoadedModel> => {
  const [{ GLTFLoader }, { MeshoptDecoder }, { clone }] = await Promise.all([
    import('three/addons/loaders/GLTFLoader.js'),
    import('three/addons/libs/meshopt_decoder.module.js'),
    import('three/addons/utils/SkeletonUtils.js'),
  ]);
  const { scene } = await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).loadAsync(url);
  if (!scene) throw new Error('it holds no scene.');
  return {
    instantiate() {
      const root = clone(scene);
      instanceRoots.add(root);
      return { root, dispose: () => root.traverse(disposeOwn) };
    },
    dispose: () => scene.traverse(disposeShared),
  };
});
