import { type Color, type Material, MathUtils, MeshPhysicalMaterial, type MeshPhongMaterial } from 'three';

export const isTraceable = (material: Material) =>
  'isMeshStandardMaterial' in material || 'isMeshBasicMaterial' in material || 'isMeshLambertMaterial' in material || 'isMeshPhongMaterial' in material || 'isMeshToonMaterial' in material;

let defaults: MeshPhysicalMaterial | undefined;

/** Any traceable material, read as a physical one: what it lacks takes three's default, or its nearest equivalent. */
export function asPhysical(material: Material): MeshPhysicalMaterial {
  if ('isMeshPhysicalMaterial' in material) return material as MeshPhysicalMaterial;
  defaults ??= new MeshPhysicalMaterial();
  const converted: Partial<MeshPhysicalMaterial> = 'isMeshStandardMaterial' in material ? {} : { specularIntensity: 0 };
  if ('isMeshPhongMaterial' in material) {
    const { shininess, specular } = material as MeshPhongMaterial;
    // The usual match of a Blinn-Phong exponent to a microfacet width. Phong's colour is its reflectance head-on.
    converted.roughness = (2 / (shininess + 2)) ** 0.25;
    converted.specularIntensity = Math.sign(brightest(specular));
    converted.specularColor = specular.clone().multiplyScalar(1 / 0.04);
  }
  return new Proxy(defaults, {
    get: (fallback, name) => Reflect.get(converted, name) ?? (name in material ? Reflect.get(material, name) : Reflect.get(fallback, name)),
  });
}

export const brightest = ({ r, g, b }: Color) => Math.max(r, g, b);

/** Clamped to a range. NaN becomes its low end. */
export const within = (value: number, low = 0, high = 1) => MathUtils.clamp(value || low, low, high);

/** Far above the sun, yet safe to square in a float. */
const MOST_RADIANCE = 1e15;

export const channels = ({ r, g, b }: Color, scale = 1, most = MOST_RADIANCE) => [r, g, b].map((value) => within(value * scale, 0, most));
