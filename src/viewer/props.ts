import type { CSSProperties, ReactNode } from 'react';
import { ACESFilmicToneMapping, AgXToneMapping, LinearToneMapping, NeutralToneMapping, ReinhardToneMapping } from 'three';
import { type CameraOptions, type CameraPose, checkCamera } from '../react/control/pose';
import type { RootProps } from '../react/control/useRoot';
import { type ColorValue, isColor } from '../react/values';
import { type Check, checkValues, isNonNegative, isObject, isSwitchOr, numberWhere, oneOf } from '../state/checks';
import { checkControls, type ControlsOptions } from './orbit';
import type { ViewerStrings } from './strings';

const LIGHTINGS = ['auto', 'studio', 'none'] as const;
export type Lighting = (typeof LIGHTINGS)[number];

export const TONE_MAPPINGS = {
  neutral: NeutralToneMapping,
  agx: AgXToneMapping,
  aces: ACESFilmicToneMapping,
  reinhard: ReinhardToneMapping,
  // three's NoToneMapping would drop the exposure as well.
  none: LinearToneMapping,
};

export type ToneMapping = keyof typeof TONE_MAPPINGS;

export interface PathTracedSceneProps extends RootProps {
  /** The scene: this library's components, and any other R3F content. */
  children?: ReactNode;
  /**
   * `{ position, target, fov }`, compared by value. Without a `position`, the content is framed when it first loads.
   * @default { fov: 35 }
   */
  camera?: CameraOptions;
  /** Reports the camera as the user orbits. */
  onCameraChange?: (camera: CameraPose) => void;
  /**
   * Orbit by pointer, touch and keyboard: `false`, or options of three's OrbitControls, such as `autoRotate`.
   * @default true
   */
  controls?: boolean | ControlsOptions;
  /**
   * `'auto'` is the built-in studio, unless the app declares a light, an emitting object or an environment outside any `<Model>`.
   * `'studio'` adds it regardless.
   * @default 'auto'
   */
  lighting?: Lighting;
  /**
   * A colour behind the picture, exactly as CSS shows it. It gives no light and hides a sky.
   * @default transparent, unless the scene has a background
   */
  background?: ColorValue;
  /**
   * Cap on traced pixels, whatever the device pixel ratio.
   * @default 1 million on touch devices, otherwise 2.1 million
   */
  maxPixels?: number;
  /**
   * How radiance becomes display colour. Changing it keeps the samples.
   * @default 'neutral'
   */
  toneMapping?: ToneMapping;
  /**
   * Multiplies radiance before tone mapping. Changing it keeps the samples.
   * @default 1
   */
  exposure?: number;
  /** DOM content over the canvas. The hooks work inside it. */
  overlay?: ReactNode;
  /** Describes the picture, as on an image. */
  alt?: string;
  /** URL of an image to show until the scene has loaded and been drawn. */
  poster?: string;
  /**
   * `'lazy'` downloads no engine or model, and leaves the GPU alone, until the viewer nears the viewport.
   * @default 'lazy'
   */
  loading?: 'lazy' | 'eager';
  /**
   * A slim bar along the bottom while the picture is unfinished: `false`, or styles for it.
   * @default true
   */
  progressBar?: boolean | CSSProperties;
  /**
   * What a screen reader says of the viewer.
   * @default English
   */
  strings?: Partial<ViewerStrings>;
  /**
   * Shown when there can be no picture: no WebGL2, a bad prop, or nothing loaded.
   * @default the poster, or else the alt text
   */
  fallback?: ReactNode;
  /** For the outer element. With a class, the viewer takes its height from the class or its aspect ratio, not from its parent. */
  className?: string;
  /**
   * For the outer element.
   * @default the parent's size, and 4:3 where that gives no height
   */
  style?: CSSProperties;
}

export const NAME = '<PathTracedScene>';

const CHECKS: Partial<Record<keyof PathTracedSceneProps, Check>> = {
  camera: { ...isObject, allowed: '{ position, target, fov }' },
  controls: isSwitchOr('options of OrbitControls'),
  loading: oneOf(['lazy', 'eager']),
  progressBar: isSwitchOr('styles'),
  strings: isObject,
  lighting: oneOf(LIGHTINGS),
  background: {
    allowed: 'a CSS colour, a hex number, a Color or linear [r, g, b]',
    // A server cannot tell, and leaves it to the browser.
    accepts: (value) => (typeof value === 'string' ? typeof CSS === 'undefined' || CSS.supports('color', value) : isColor.accepts(value)),
  },
  maxPixels: numberWhere('a number, 1 or more', (value) => value >= 1),
  toneMapping: oneOf(Object.keys(TONE_MAPPINGS)),
  exposure: isNonNegative,
};

export function checkViewerProps(props: PathTracedSceneProps): void {
  checkValues(NAME, props, CHECKS);
  if (props.camera) checkCamera(`${NAME} camera`, props.camera);
  if (typeof props.controls === 'object') checkControls(`${NAME} controls`, props.controls);
}
