import type { Material, MeshPhongMaterial, MeshPhysicalMaterial } from 'three';
import type { Snapshot } from '../Snapshot';
import { noteTexture } from './maps';

type AnyMaterial = Partial<MeshPhysicalMaterial & Pick<MeshPhongMaterial, 'shininess' | 'specular'>>;

/** Notes all that is traced of a material. Each property is spelled out, since reading by a variable name costs ten times as much. */
export function noteMaterial(snapshot: Snapshot, material: Material): void {
  const m = material as AnyMaterial;
  snapshot.values([
    m.side, m.opacity, m.alphaTest, m.blending, m.emissiveIntensity, m.roughness, m.metalness, m.transmission, m.ior, m.thickness, m.attenuationDistance,
    m.specularIntensity, m.sheen, m.sheenRoughness, m.clearcoat, m.clearcoatRoughness, m.normalMapType, m.shininess, m.bumpScale, m.polygonOffsetFactor,
    m.polygonOffsetUnits, m.diffuseRoughness, m.anisotropy, m.anisotropyRotation, m.retroreflectivity, m.dispersion, m.iridescence, m.iridescenceIOR,
    m.iridescenceThicknessMinimum, m.iridescenceThicknessMaximum,
    m.transparent, m.alphaHash, m.vertexColors, m.flatShading, m.polygonOffset, m.clipIntersection, m.wireframe,
  ]);
  for (const color of [m.color, m.emissive, m.specularColor, m.specular, m.sheenColor, m.attenuationColor]) {
    if (color) snapshot.number(color.r).number(color.g).number(color.b);
  }
  for (const scale of [m.normalScale, m.clearcoatNormalScale]) if (scale) snapshot.number(scale.x).number(scale.y);

  const maps = [
    m.map, m.alphaMap, m.transmissionMap, m.emissiveMap, m.roughnessMap, m.metalnessMap, m.normalMap, m.bumpMap, m.diffuseRoughnessMap, m.anisotropyMap,
    m.iridescenceMap, m.iridescenceThicknessMap, m.specularColorMap, m.specularIntensityMap, m.sheenColorMap, m.sheenRoughnessMap, m.clearcoatMap,
    m.clearcoatRoughnessMap, m.clearcoatNormalMap,
  ];
  for (let i = 0; i < maps.length; i++) {
    const map = maps[i];
    if (map) noteTexture(snapshot.number(i).value(map), map);
  }
}
