import { type Color, type Euler, EquirectangularReflectionMapping, EquirectangularRefractionMapping, Matrix3, Matrix4, type Scene, type Texture } from 'three';
import { textureSize } from './materials/maps';
import { within } from './materials/physical';
import type { Warn } from './warnings';

export interface Surrounding {
  texture: Texture | null;
  intensity: number;
  /** Takes world directions into the map. */
  rotation: Matrix3;
}

function surrounding(scene: Scene, name: 'environment' | 'background', intensity: number, rotation: Euler, warn: Warn): Surrounding {
  const value = scene[name];
  let texture = value && 'isTexture' in value && textureSize(value).width > 0 ? value : null;
  const equirect = texture?.mapping === EquirectangularReflectionMapping || texture?.mapping === EquirectangularRefractionMapping;
  if (texture && !equirect && !('isCubeTexture' in texture)) {
    warn(`unsupported-${name}`, scene, `is traced without its ${name}, which is neither a cube map nor has an equirectangular mapping.`);
    texture = null;
  }
  return { texture, intensity: within(intensity, 0, 1e15), rotation: new Matrix3().setFromMatrix4(new Matrix4().makeRotationFromEuler(rotation)).transpose() };
}

/** The map that lights the scene, and the one that the camera sees. */
export function surroundingsOf(scene: Scene, warn: Warn): { environment: Surrounding; background: Surrounding } {
  const background = surrounding(scene, 'background', scene.backgroundIntensity, scene.backgroundRotation, warn);
  if (background.texture && scene.backgroundBlurriness > 0) warn('unsupported-property', scene, 'is traced without its backgroundBlurriness.');
  if (scene.fog) warn('unsupported-fog', scene, 'is traced without its fog.');
  return { environment: surrounding(scene, 'environment', scene.environmentIntensity, scene.environmentRotation, warn), background };
}

/** A plain background is not traced, but laid behind the picture. */
export const backgroundColorOf = ({ background }: Scene): Color | null => (background && 'isColor' in background ? background : null);
