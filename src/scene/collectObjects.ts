import type { Layers, Light, Mesh, Object3D } from 'three';
import type { Warn } from './warnings';

const UNTRACED = ['isPoints', 'isLine', 'isSprite', 'isBatchedMesh'];

/** The meshes and lights that a camera with these layers shows. Warns of what it would show and the tracer cannot. */
export function collectObjects(root: Object3D, layers: Layers, warn: Warn): { meshes: Mesh[]; lights: Light[] } {
  const meshes: Mesh[] = [];
  const lights: Light[] = [];
  root.traverseVisible((object) => {
    if (!object.layers.test(layers)) return;
    if ('isLight' in object) return void lights.push(object as Light);
    if (UNTRACED.some((flag) => flag in object)) return warn('unsupported-object', object, 'is left out: only meshes can be traced.');
    if (!('isMesh' in object)) return;
    const mesh = object as Mesh;
    if ('isInstancedBufferGeometry' in mesh.geometry) return warn('unsupported-object', mesh, 'is left out: its shader places its instances.');
    if ('isSkinnedMesh' in mesh || mesh.morphTargetInfluences?.some(Boolean)) warn('unsupported-pose', mesh, 'is traced in its rest pose.');
    meshes.push(mesh);
  });
  return { meshes, lights };
}
