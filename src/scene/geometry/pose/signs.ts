import { type Material, Matrix4, type Mesh, type MeshStandardMaterial, type SkinnedMesh, type Texture } from 'three';
import { noteTexture } from '../../materials/maps';
import type { Snapshot } from '../../Snapshot';
import { noteAttribute } from '../attributes';

// Whether a mesh has a pose, and what that depends on.

/** three morphs no tangents. */
export const MORPHED = ['position', 'normal', 'color'] as const;

export const isMorphed = ({ geometry, morphTargetInfluences }: Mesh) =>
  Boolean(morphTargetInfluences?.length) && MORPHED.some((name) => geometry.morphAttributes[name]);

export function noteMorphs(snapshot: Snapshot, { geometry, morphTargetInfluences: influences = [] }: Mesh): void {
  snapshot.array(influences).value(geometry.morphTargetsRelative);
  for (const name of MORPHED) geometry.morphAttributes[name]?.forEach((target, i) => influences[i] && noteAttribute(snapshot, target));
}

export function isSkinned(mesh: Mesh): mesh is SkinnedMesh {
  if (!('isSkinnedMesh' in mesh)) return false;
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  return Boolean((mesh as SkinnedMesh).skeleton && skinIndex && skinWeight);
}

const matrix = new Matrix4();

/** Takes a vertex from the mesh's space at rest to its space now. Not from `skeleton.boneMatrices`, which only a raster frame updates. */
export function boneMatrix({ skeleton: { bones, boneInverses }, bindMatrix, bindMatrixInverse }: SkinnedMesh, bone: number): number[] {
  matrix.copy(bindMatrixInverse);
  if (bones[bone]) matrix.multiply(bones[bone].matrixWorld);
  return matrix.multiply(boneInverses[bone]).multiply(bindMatrix).elements;
}

export function noteSkin(snapshot: Snapshot, mesh: SkinnedMesh): void {
  noteAttribute(snapshot, mesh.geometry.attributes.skinIndex);
  noteAttribute(snapshot, mesh.geometry.attributes.skinWeight);
  for (let bone = 0; bone < mesh.skeleton.bones.length; bone++) snapshot.array(boneMatrix(mesh, bone));
}

export type Displacing = MeshStandardMaterial & { displacementMap: Texture };

export const isDisplacing = (material: Material): material is Displacing => Boolean((material as Partial<Displacing>).displacementMap);

export function noteDisplacement(snapshot: Snapshot, { displacementMap, displacementScale, displacementBias }: Displacing): void {
  noteTexture(snapshot.number(displacementScale).number(displacementBias), displacementMap);
}
