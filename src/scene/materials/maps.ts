import {
  FloatType, HalfFloatType, type Matrix3, type MeshPhysicalMaterial, MirroredRepeatWrapping, NearestFilter, ObjectSpaceNormalMap, RED_GREEN_RGTC2_Format,
  RepeatWrapping, RG11_EAC_Format, RGFormat, SRGBColorSpace, type Texture, type Wrapping,
} from 'three';
import { MAP, SLOT } from '../../layout/constants';
import type { Texels } from '../../layout/defineRecord';
import { mapRecord } from '../../layout/records';
import type { Snapshot } from '../Snapshot';
import { textureSize } from '../textureSize';

/** In the order of their slots, which the shader relies on. */
const MAP_SLOTS = {
  map: SLOT.COLOR,
  alphaMap: SLOT.ALPHA,
  transmissionMap: SLOT.TRANSMISSION,
  emissiveMap: SLOT.EMISSION,
  roughnessMap: SLOT.ROUGHNESS,
  metalnessMap: SLOT.METALNESS,
  normalMap: SLOT.NORMAL,
  bumpMap: SLOT.BUMP,
  diffuseRoughnessMap: SLOT.DIFFUSE_ROUGHNESS,
  anisotropyMap: SLOT.ANISOTROPY,
  iridescenceMap: SLOT.IRIDESCENCE,
  iridescenceThicknessMap: SLOT.FILM_THICKNESS,
  specularColorMap: SLOT.SPECULAR_COLOR,
  specularIntensityMap: SLOT.SPECULAR_INTENSITY,
  sheenColorMap: SLOT.SHEEN_COLOR,
  sheenRoughnessMap: SLOT.SHEEN_ROUGHNESS,
  clearcoatMap: SLOT.CLEARCOAT,
  clearcoatRoughnessMap: SLOT.CLEARCOAT_ROUGHNESS,
  clearcoatNormalMap: SLOT.CLEARCOAT_NORMAL,
} satisfies Partial<Record<keyof MeshPhysicalMaterial, number>>;

export const MAP_NAMES = Object.keys(MAP_SLOTS) as (keyof typeof MAP_SLOTS)[];

export interface MapUse {
  slot: number;
  texture: Texture;
  strength?: number[];
}

export const isSrgb = (texture: Texture) => texture.colorSpace === SRGBColorSpace;

export const ATLAS_NAMES = ['colorAtlas', 'dataAtlas', 'floatAtlas'] as const;
export type AtlasName = (typeof ATLAS_NAMES)[number];

export const atlasOf = (texture: Texture): AtlasName => (texture.type === FloatType || texture.type === HalfFloatType ? 'floatAtlas' : isSrgb(texture) ? 'colorAtlas' : 'dataAtlas');

const ATLAS_FLAGS: Record<AtlasName, number> = { colorAtlas: MAP.SRGB, dataAtlas: 0, floatAtlas: MAP.FLOAT };
const TWO_CHANNEL_FORMATS: number[] = [RGFormat, RG11_EAC_Format, RED_GREEN_RGTC2_Format];
/** From here up, the half texel at a repeat's seam cannot be seen, and a border would stop powers of two from packing tightly. */
const LEAST_UNBORDERED_SIZE = 1024;

/** Filtering across the seam of a repeating texture needs the texels of its far side around it. */
export function borderOf(texture: Texture): number {
  const { width, height } = textureSize(texture);
  return +((texture.wrapS === RepeatWrapping || texture.wrapT === RepeatWrapping) && Math.min(width, height) < LEAST_UNBORDERED_SIZE);
}

function uvMatrix(texture: Texture): Matrix3 {
  // The renderer keeps this derived matrix current in the same way.
  if (texture.matrixAutoUpdate) texture.updateMatrix();
  return texture.matrix;
}

export function noteTexture(snapshot: Snapshot, texture: Texture): void {
  snapshot.value(texture.source).value(texture.colorSpace).value(texture.flipY).array(uvMatrix(texture).elements, 8);
  snapshot.number(texture.version).number(texture.channel).number(texture.wrapS).number(texture.wrapT).number(texture.magFilter);
}

export function mapsOf(material: MeshPhysicalMaterial): MapUse[] {
  const shared = material.roughnessMap === material.metalnessMap;
  return MAP_NAMES.flatMap((name): MapUse[] => {
    const texture = material[name];
    if (!texture || textureSize(texture).width === 0 || (shared && name === 'metalnessMap')) return [];
    if (name === 'roughnessMap' && shared) return [{ slot: SLOT.ROUGHNESS_METALNESS, texture }];
    if (name === 'clearcoatNormalMap') return [{ slot: SLOT.CLEARCOAT_NORMAL, texture, strength: material.clearcoatNormalScale.toArray() }];
    // As in raster, a normal map takes the place of a bump map. A bump is read at three points.
    if (name === 'bumpMap') return material.normalMap ? [] : [SLOT.BUMP, SLOT.BUMP_X, SLOT.BUMP_Y].map((slot) => ({ slot, texture, strength: [material.bumpScale, 0] }));
    if (name !== 'normalMap') return [{ slot: MAP_SLOTS[name], texture }];
    return [{ slot: material.normalMapType === ObjectSpaceNormalMap ? SLOT.OBJECT_NORMAL : SLOT.NORMAL, texture, strength: material.normalScale.toArray() }];
  });
}

const wrapFlag = (wrap: Wrapping, repeat: number, mirror: number) => (wrap === RepeatWrapping ? repeat : wrap === MirroredRepeatWrapping ? mirror : 0);

export function writeMap(heap: Texels, address: number, { slot, texture, strength }: MapUse, rectangle: number[], next: MapUse | undefined): void {
  const m = uvMatrix(texture).elements;
  mapRecord.write(heap, address, {
    uFromUv: [m[0], m[3], m[6]],
    vFromUv: [m[1], m[4], m[7]],
    slot,
    rectangle,
    strength,
    flags:
      (texture.channel & MAP.UV_SET) |
      wrapFlag(texture.wrapS, MAP.REPEAT_U, MAP.MIRROR_U) |
      wrapFlag(texture.wrapT, MAP.REPEAT_V, MAP.MIRROR_V) |
      (texture.magFilter === NearestFilter ? MAP.NEAREST : 0) |
      (borderOf(texture) > 0 ? MAP.BORDERED : 0) |
      (TWO_CHANNEL_FORMATS.includes(texture.format) ? MAP.TWO_CHANNELS : 0) |
      (!next || next.slot > SLOT.TRANSMISSION ? MAP.ENDS_COVERAGE : 0) |
      ATLAS_FLAGS[atlasOf(texture)],
  });
}
