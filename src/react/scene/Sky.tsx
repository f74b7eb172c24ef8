import { useMemo } from 'react';
import { skyTexture } from '../../objects/skyTexture';
import { useValidProps } from '../control/useProblem';
import { type ColorValue, isColor, toColor, useByValue } from '../values';
import { useDisposal } from './useDisposal';
import { useSurroundings } from './useSurroundings';

export interface SkyProps {
  /**
   * Radiance straight down. An array is linear RGB, and may exceed 1.
   * @default 'white'
   */
  bottom?: ColorValue;
  /**
   * Radiance straight up.
   * @default [0.5, 0.7, 1]
   */
  top?: ColorValue;
}

/** A gradient from `bottom` to `top` that lights the scene and is its background. */
export function Sky(props: SkyProps) {
  return useValidProps('<Sky>', props, { bottom: isColor, top: isColor }) ? <Gradient {...props} /> : null;
}

function Gradient({ bottom, top }: SkyProps) {
  const colors = useByValue([bottom, top].map((color) => (color === undefined ? undefined : toColor(color))));
  const map = useDisposal(useMemo(() => skyTexture(colors[0], colors[1]), [colors]));
  useSurroundings('environment', map);
  useSurroundings('background', map);
  return null;
}
