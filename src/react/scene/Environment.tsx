import { Euler } from 'three';
import { type Check, isBoolean, isNonNegative } from '../../state/checks';
import { useValidProps } from '../control/useProblem';
import { environments } from '../loading/environments';
import { useLoad } from '../loading/useLoad';
import { isFiniteNumber, isTriple, isUrl, useByValue } from '../values';
import { useSurroundings } from './useSurroundings';

export interface EnvironmentProps {
  /** URL of an equirectangular HDR, EXR or ordinary image. The format is read from the file, so `data:` and `blob:` URLs work. */
  src: string;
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

const CHECKS = { src: isUrl, intensity: isNonNegative, rotation: isRotation, background: isBoolean };

/** Lights the scene with a panorama. The old one stays until a new `src` has loaded. */
export function Environment(props: EnvironmentProps) {
  return useValidProps(NAME, { ...props, src: props.src ?? null }, CHECKS) ? <Panorama {...props} /> : null;
}

function Panorama({ src, intensity, rotation = 0, background }: EnvironmentProps) {
  const map = useLoad(NAME, environments, src);
  const euler = useByValue(toEuler(rotation));
  useSurroundings('environment', map, intensity, euler);
  useSurroundings('background', background ? map : undefined, intensity, euler);
  return null;
}

function toEuler(rotation: NonNullable<EnvironmentProps['rotation']>): Euler {
  if (typeof rotation === 'number') return new Euler(0, rotation, 0);
  return 'isEuler' in rotation ? rotation.clone() : new Euler(...rotation);
}
