import type { BufferGeometry, Material, Mesh, Scene, Texture } from 'three';

/** What a scene puts on the GPU: its textures, one for each image, its environment and background, and its triangles. */
export function weigh(scene: Scene): { textures: Texture[]; images: Texture[]; panoramas: Texture[]; triangles: number } {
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
  const panoramas = [...new Set([scene.environment, scene.background])].filter((value): value is Texture => value !== null && 'isTexture' in value);
  return { textures, panoramas, images: [...new Map(textures.map((texture) => [texture.source, texture])).values()], triangles };
}
