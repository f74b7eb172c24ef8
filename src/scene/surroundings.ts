import { type Euler, EquirectangularReflectionMapping, EquirectangularRefractionMapping, Matrix3, Matrix4, type Scene, type Texture } from 'three';
import { isSrgb } from './materials/maps';
import { textureSize } from './textureSize';
import { within } from './materials/physical';
import type { Warn } from './warnings';

export interface Surrounding {
  texture: Texture | null;
  intensity: number;
  /** Takes world directions into the map. */
  rotation: Matrix3;
  /** The deviation of a Gaussian, in radians. */
  blur: number;
}

/** Whether it wraps around the scene. As a background, any other texture fills the screen. */
export const isPanorama = (texture: Texture) =>
  'isCubeTexture' in texture || texture.mapping === EquirectangularReflectionMapping || texture.mapping === EquirectangularRefractionMapping;

function surrounding(value: Scene['background'], intensity: number, rotation: Euler, blurriness = 0): Surrounding {
  return {
    texture: value && 'isTexture' in value && textureSize(value).width > 0 ? value : null,
    intensity: within(intensity, 0, 1e15),
    rotation: new Matrix3().setFromMatrix4(new Matrix4().makeRotationFromEuler(rotation)).transpose(),
    // three's curve: doubling with each ninth, and straight below the first.
    blur: blurriness > 1 / 9 ? 2 ** (9 * within(blurriness) - 1) / 64 : (9 * within(blurriness)) / 64,
  };
}

const backgroundOf = (scene: Scene) => surrounding(scene.background, scene.backgroundIntensity, scene.backgroundRotation, scene.backgroundBlurriness);

/** three does not tone map a sharp sRGB background, so such a one cannot share pixels with traced light. */
const isTraced = ({ texture, blur }: Surrounding) => texture !== null && isPanorama(texture) && (blur > 0 || !isSrgb(texture));

/** The map that lights the scene, and the one that camera rays see. */
export function surroundingsOf(scene: Scene, warn: Warn): { environment: Surrounding; background: Surrounding } {
  const environment = surrounding(scene.environment, scene.environmentIntensity, scene.environmentRotation);
  if (environment.texture && !isPanorama(environment.texture)) {
    warn('unsupported-environment', scene, 'is traced without its environment, which is not a cube map and has no equirectangular mapping.');
    environment.texture = null;
  }
  const background = backgroundOf(scene);
  if (!isTraced(background)) background.texture = null;
  if (scene.fog) warn('unsupported-fog', scene, 'is traced without its `fog`, which only tints by distance. This library has a Fog that scatters light.');
  return { environment, background };
}

/** A background texture that is not traced, but laid behind the picture. */
export function backdropOf(scene: Scene): Surrounding {
  const backdrop = backgroundOf(scene);
  if (isTraced(backdrop)) backdrop.texture = null;
  return backdrop;
}

/** The colour that glass is taken to have behind it: the background's, else `userData.pageColor`, else white. Null before a panorama. */
export function backdropColorOf({ background, userData }: Scene): number[] | null {
  if (background && 'isColor' in background) return background.toArray();
  return background && isPanorama(background) ? null : (userData.pageColor?.toArray() ?? [1, 1, 1]);
}
