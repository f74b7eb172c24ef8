import type { BufferGeometry, Material, Mesh, Object3D, Texture } from 'three';

/** What a scene puts on the GPU: its textures, one for each image, and its triangles. */
export function weigh(scene: Object3D): { textures: Texture[]; images: Texture[]; triangles: number } {
  const geometries = new Set<BufferGeometry>();
  const materials = new Set<Material>();
  scene.traverseVisible((object) => {
    const { isMesh, geometry, material } = object as Mesh;
    if (!isMesh) return;
    geometries.add(geometry);
    for (const each of [material].flat()) materials.add(each);
  });
  const values = [...materials].flatMap((material) => Object.values(material) as (Texture | null)[]);
  const textures = values.filter((value): value is Texture => value?.isTexture === true && !value.isRenderTargetTexture);
  const triangles = [...geometries].reduce((all, { index, attributes }) => all + ((index ?? attributes.position)?.count ?? 0) / 3, 0);
  return { textures, images: [...new Map(textures.map((texture) => [texture.source, texture])).values()], triangles };
}
