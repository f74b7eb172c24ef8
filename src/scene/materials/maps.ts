import {
  type Matrix3, type MeshPhysicalMaterial, MirroredRepeatWrapping, NearestFilter, ObjectSpaceNormalMap, RepeatWrapping, SRGBColorSpace, type Texture,
  type Vector2, type Wrapping,
} from 'three';
import { MAP, SLOT } from '../../layout/constants';
import type { Texels } from '../../layout/defineRecord';
import { mapRecord } from '../../layout/records';
import type { Snapshot } from '../Snapshot';

/** In the order of their slots, which the shader relies on. */
const MAP_SLOTS = {
  map: SLOT.COLOR,
  alphaMap: SLOT.ALPHA,
  emissiveMap: SLOT.EMISSION,
  roughnessMap: SLOT.ROUGHNESS,
  metalnessMap: SLOT.METALNESS,
  normalMap: SLOT.NORMAL,
  transmissionMap: SLOT.TRANSMISSION,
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
  strength?: Vector2;
}

/** Zero by zero until the texture has something to show. */
export function textureSize(texture: Texture): { width: number; height: number } {
  const loaded = texture.version > 0 || texture.isRenderTargetTexture;
  const image = (Array.isArray(texture.image) ? texture.image[0] : texture.image) as { image?: object } | null | undefined;
  const size = ((loaded && (image?.image ?? image)) || {}) as Partial<Record<string, number>>;
  return {
    width: size.videoWidth ?? size.displayWidth ?? size.naturalWidth ?? size.width ?? 0,
    height: size.videoHeight ?? size.displayHeight ?? size.naturalHeight ?? size.height ?? 0,
  };
}

export const isSrgb = (texture: Texture) => texture.colorSpace === SRGBColorSpace;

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
    if (name === 'clearcoatNormalMap') return [{ slot: SLOT.CLEARCOAT_NORMAL, texture, strength: material.clearcoatNormalScale }];
    if (name !== 'normalMap') return [{ slot: MAP_SLOTS[name], texture }];
    return [{ slot: material.normalMapType === ObjectSpaceNormalMap ? SLOT.OBJECT_NORMAL : SLOT.NORMAL, texture, strength: material.normalScale }];
  });
}

const wrapFlag = (wrap: Wrapping, repeat: number, mirror: number) => (wrap === RepeatWrapping ? repeat : wrap === MirroredRepeatWrapping ? mirror : 0);

export function writeMap(heap: Texels, address: number, { slot, texture, strength }: MapUse, rectangle: number[]): void {
  const m = uvMatrix(texture).elements;
  mapRecord.write(heap, address, {
    uFromUv: [m[0], m[3], m[6]],
    vFromUv: [m[1], m[4], m[7]],
    slot,
    rectangle,
    strength: strength?.toArray(),
    flags:
      (texture.channel & MAP.UV_SET) |
      wrapFlag(texture.wrapS, MAP.REPEAT_U, MAP.MIRROR_U) |
      wrapFlag(texture.wrapT, MAP.REPEAT_V, MAP.MIRROR_V) |
      (texture.magFilter === NearestFilter ? MAP.NEAREST : 0) |
      (isSrgb(texture) ? MAP.SRGB : 0),
  });
}
