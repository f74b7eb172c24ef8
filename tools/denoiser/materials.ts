import {
  CanvasTexture, Color, DataTexture, DoubleSide, LinearFilter, MeshPhysicalMaterial, type MeshPhysicalMaterialParameters, RepeatWrapping, SRGBColorSpace, type Texture,
} from 'three';
import type { Random } from '../../test/support/random';

export const someColor = (random: Random) =>
  new Color().setHSL(random.next(), random.pick([0, 0.1, 0.5, 0.9]) * random.between(0.6, 1), random.pick([0.06, 0.25, 0.4, 0.6, 0.75]) * random.between(0.8, 1.1));

function repeated(texture: Texture, times: number): Texture {
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.repeat.setScalar(times);
  texture.needsUpdate = true;
  return texture;
}

/** Lettering, stripes or flecks. */
function pattern(random: Random): Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 128, height: 128 });
  const pen = canvas.getContext('2d')!;
  pen.fillStyle = someColor(random).getStyle();
  pen.fillRect(0, 0, 128, 128);
  const kind = random.below(3);
  for (let i = 0; i < [8, 12, 900][kind]; i++) {
    pen.fillStyle = someColor(random).getStyle();
    pen.font = '18px sans-serif';
    if (kind === 0) pen.fillText(random.next().toString(36).slice(2).repeat(2), 0, 16 * i + 14);
    else pen.fillRect(random.below(128), kind === 1 ? 0 : random.below(128), 1 + random.below(6), kind === 1 ? 128 : 1 + random.below(6));
  }
  return Object.assign(repeated(new CanvasTexture(canvas), random.between(1, 5)), { colorSpace: SRGBColorSpace });
}

/** A weave, or grain. */
function bumps(random: Random): Texture {
  const weaves = random.next() < 0.5;
  const bytes = new Uint8Array(64 * 64 * 4).map((_, i) => {
    const wave = Math.sin(((i % 4 ? i >> 8 : (i >> 2) % 64) * Math.PI) / 4);
    return i % 4 > 1 ? 255 : 128 + 80 * (weaves ? wave : random.between(-1, 1));
  });
  return repeated(new DataTexture(bytes, 64, 64), random.between(1, 6));
}

const physical = (values: MeshPhysicalMaterialParameters) => new MeshPhysicalMaterial({ side: DoubleSide, ...values });

export const matte = (color: Color) => physical({ color, roughness: 1, specularIntensity: 0 });

export const glowing = (emissive: Color) => physical({ color: 0, specularIntensity: 0, emissive });

/** Matte, mirror or glass. */
export function plainMaterial(random: Random): MeshPhysicalMaterial {
  const kind = random.next();
  if (kind < 0.15) return physical({ metalness: 1, roughness: 0, color: random.pick([new Color(1, 1, 1), new Color(0.9, 0.7, 0.4)]) });
  if (kind < 0.3) return physical({ transmission: 1, roughness: 0, thickness: 1, ior: random.between(1.3, 1.8) });
  return matte(someColor(random));
}

/** What products are made of. */
export function richMaterial(random: Random, isSolid: boolean): MeshPhysicalMaterial {
  const finish = random.pick<MeshPhysicalMaterialParameters>([
    { roughness: random.between(0, 0.4) },
    { roughness: random.between(0.3, 1) },
    { roughness: random.between(0.05, 0.6), metalness: 1, color: someColor(random).lerp(new Color(1, 1, 1), 0.4) },
    { roughness: 0.6, clearcoat: 1, clearcoatRoughness: random.between(0, 0.15) },
    { roughness: 0.8, sheen: 1, sheenColor: someColor(random), sheenRoughness: 0.5 },
    isSolid ? { roughness: random.pick([0, 0, 0.25]), transmission: 1, thickness: random.below(2), color: 0xffffff } : { roughness: 1 },
  ]);
  const material = physical({ color: someColor(random), ...finish });
  if (!material.transmission && random.next() < 0.45) material.setValues({ map: pattern(random), color: 0xffffff });
  if (!material.transmission && random.next() < 0.35) material.normalMap = bumps(random);
  material.normalScale.setScalar(random.between(0.2, 1));
  return material;
}

/** A fine relief, whose glints are no larger than a pixel. They are detail, though each looks like a firefly. */
export function glintingMaterial(random: Random): MeshPhysicalMaterial {
  const roughness = random.between(0.05, 0.3);
  const material = physical({ color: someColor(random), ...random.pick([{ roughness }, { roughness, metalness: 1 }, { roughness: 0.6, clearcoat: 1, clearcoatRoughness: roughness / 2 }]) });
  const relief = bumps(random);
  relief.repeat.multiplyScalar(random.between(0.3, 1));
  material[material.clearcoat && random.next() < 0.7 ? 'clearcoatNormalMap' : 'normalMap'] = relief;
  for (const scale of [material.normalScale, material.clearcoatNormalScale]) scale.setScalar(random.between(0.1, 0.8));
  if (random.next() < 0.3) material.setValues({ map: pattern(random), color: 0xffffff });
  return material;
}

/** A relief too shallow to glint, which only ripples the light. */
export function faintMaterial(random: Random): MeshPhysicalMaterial {
  const material = glintingMaterial(random);
  for (const scale of [material.normalScale, material.clearcoatNormalScale]) scale.setScalar(random.between(0.03, 0.25));
  material.roughness *= random.between(1, 1.6);
  return material;
}

/** On small things, whose reflections are finer than the pixels. */
export const polishedMaterial = (random: Random) =>
  physical({ color: someColor(random).lerp(new Color(1, 1, 1), random.next()), metalness: random.pick([0, 0.5, 1, 1]), roughness: random.pick([0, 0.1, 0.3, 0.6]) * random.between(0.5, 1.5) });

/** Glass, or the blending that some models use in its place. */
export const clearMaterial = (random: Random) =>
  physical(random.next() < 0.7 ? { roughness: 0, transmission: 1, thickness: 0.1 } : { color: someColor(random), roughness: 0, transparent: true, opacity: random.between(0.1, 0.5) });

/** Coloured glass, or a veil. Some let little through. */
export const tintedMaterial = (random: Random) => physical({
  color: someColor(random).multiplyScalar(random.pick([0.1, 1])),
  roughness: random.pick([0, 0, 0.4]),
  ...(random.next() < 0.65 ? { transmission: 1, thickness: random.below(2) } : { transparent: true, opacity: random.between(0.2, 0.9) }),
});
