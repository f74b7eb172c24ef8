import { useMemo } from 'react';
import { Euler, type Texture } from 'three';
import { type Check, isBoolean, isNonNegative, oneOf } from '../../state/checks';
import { useValidProps } from '../control/useProblem';
import { environments } from '../loading/environments';
import { useLoad } from '../loading/useLoad';
import { isFiniteNumber, isTriple, isUrl, useByValue } from '../values';
import { type EnvironmentPreset, PRESETS } from './presets';
import { presetTexture } from './presetTexture';
import { useDisposal } from './useDisposal';
import { useSurroundings } from './useSurroundings';

export interface EnvironmentProps {
  /** URL of an equirectangular HDR, EXR or ordinary image. The format is read from the file, so `data:` and `blob:` URLs work. */
  src?: string;
  /** Built-in lighting, which needs no download. Give this or `src`; `src` wins. */
  preset?: EnvironmentPreset;
  /**
   * Multiplies its radiance.
   * @default 1
   */
  intensity?: number;
  /**
   * Radians about Y, or Euler angles.
   * @default 0
   */
  rotation?: number | readonly [number, number, number] | Euler;
  /**
   * Also shows it behind the scene.
   * @default false
   */
  background?: boolean;
}

const NAME = '<Environment>';

const isRotation: Check = {
  allowed: 'radians about Y, [x, y, z] or an Euler',
  accepts: (value) => isFiniteNumber.accepts(value) || isTriple.accepts(value) || (value as Euler | null)?.isEuler === true,
};

const CHECKS = { src: isUrl, preset: oneOf(Object.keys(PRESETS)), intensity: isNonNegative, rotation: isRotation, background: isBoolean };

/** Lights the scene with a panorama or a preset. The old one stays until a new `src` has loaded. */
export function Environment(props: EnvironmentProps) {
  const { src, preset } = props;
  if (!useValidProps(NAME, { ...props, src: src ?? (preset ? undefined : null) }, CHECKS)) return null;
  return src ? <FromFile {...props} src={src} /> : <FromPreset {...props} preset={preset!} />;
}

function FromFile(props: EnvironmentProps & { src: string }) {
  return <Panorama {...props} map={useLoad(NAME, environments, props.src)} />;
}

function FromPreset({ preset, ...props }: EnvironmentProps & { preset: EnvironmentPreset }) {
  return <Panorama {...props} map={useDisposal(useMemo(() => presetTexture(PRESETS[preset]), [preset]))} />;
}

function Panorama({ map, intensity, rotation = 0, background }: EnvironmentProps & { map?: Texture }) {
  const euler = useByValue(toEuler(rotation));
  useSurroundings('environment', map, intensity, euler);
  useSurroundings('background', background ? map : undefined, intensity, euler);
  return null;
}

function toEuler(rotation: NonNullable<EnvironmentProps['rotation']>): Euler {
  if (typeof rotation === 'number') return new Euler(0, rotation, 0);
  return 'isEuler' in rotation ? rotation.clone() : new Euler(...rotation);
}
