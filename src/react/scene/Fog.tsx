import type { ThreeElement } from '@react-three/fiber';
import { useMemo } from 'react';
import { Fog as FogObject } from '../../objects/Fog';
import { isNonNegative, numberWhere } from '../../state/checks';
import { useValidProps } from '../control/useProblem';
import { type ColorValue, isColor, toColor, useByValue } from '../values';

export interface FogProps extends Pick<ThreeElement<typeof FogObject>, 'ref' | 'name' | 'visible' | 'layers'> {
  /**
   * Scatterings for each unit of length in the world.
   * @default 0.1
   */
  density?: number;
  /**
   * In the air, the share of light that one scattering keeps. In a solid, the colour of a thick piece.
   * @default 'white'
   */
  color?: ColorValue;
  /**
   * From -1, which scatters light back, to 1, which scatters it onward.
   * @default 0
   */
  anisotropy?: number;
}

const CHECKS = { density: isNonNegative, color: isColor, anisotropy: /* @__PURE__ */ numberWhere('a number from -1 to 1', (value) => Math.abs(value) <= 1) };

/** A medium that scatters light. It fills the scene or, as a child, a shape, whose surface then shows only if it is glass. */
export function Fog(props: FogProps) {
  return useValidProps('<Fog>', props, CHECKS) ? <Medium {...props} /> : null;
}

function Medium({ density = 0.1, color = 'white', anisotropy = 0, ...object }: FogProps) {
  const fog = useMemo(() => new FogObject(), []);
  return <primitive object={fog} density={density} color={useByValue(toColor(color))} anisotropy={anisotropy} {...object} />;
}
