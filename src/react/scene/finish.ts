import { useLayoutEffect, useRef, useState } from 'react';
import { DoubleSide, MeshPhysicalMaterial } from 'three';
import { type Check, isNonNegative, isPositive, oneOf } from '../../state/checks';
import { type ColorValue, isColor, isFraction, toColor, useByValue } from '../values';
import { useDisposal } from './useDisposal';

const BASE = { roughness: 0, metalness: 0, specularIntensity: 1, transmission: 0, thickness: 0 };

const FINISHES = {
  matte: { ...BASE, roughness: 1, specularIntensity: 0 },
  plastic: { ...BASE, roughness: 0.3 },
  metal: { ...BASE, roughness: 0.3, metalness: 1 },
  mirror: { ...BASE, metalness: 1 },
  // Any thickness makes it solid to the tracer. Only the raster picture reads the amount.
  glass: { ...BASE, transmission: 1, thickness: 0.5 },
};

export type Finish = keyof typeof FINISHES;

export interface FinishProps {
  /**
   * The kind of surface. `'matte'` is pure Lambert and `'glass'` is solid. A child material replaces it.
   * @default 'matte'
   */
  finish?: Finish;
  /**
   * Base colour. An array is linear RGB.
   * @default 'white'
   */
  color?: ColorValue;
  /**
   * From 0, polished, to 1.
   * @default 0.3 for plastic and metal, 0 for mirror and glass
   */
  roughness?: number;
  /**
   * From 0 to 1.
   * @default 1 for metal and mirror, otherwise 0
   */
  metalness?: number;
  /**
   * Index of refraction.
   * @default 1.5
   */
  ior?: number;
  /**
   * Colour of the light that the surface gives off.
   * @default 'black'
   */
  emissive?: ColorValue;
  /**
   * Multiplies `emissive`, to give radiance.
   * @default 1
   */
  emissiveIntensity?: number;
}

export const FINISH_CHECKS: Record<keyof FinishProps, Check> = {
  finish: oneOf(Object.keys(FINISHES)),
  color: isColor,
  roughness: isFraction,
  metalness: isFraction,
  ior: isPositive,
  emissive: isColor,
  emissiveIntensity: isNonNegative,
};

function materialValues(props: FinishProps) {
  const { finish = 'matte', color = 'white', ior = 1.5, emissive = 'black', emissiveIntensity = 1 } = props;
  const { roughness = FINISHES[finish].roughness, metalness = FINISHES[finish].metalness } = props;
  return { ...FINISHES[finish], color: toColor(color), roughness, metalness, ior, emissive: toColor(emissive), emissiveIntensity };
}

/** One material for the shape's life: a new one would displace a child material, and make three compile again. */
export function useFinish(props: FinishProps): MeshPhysicalMaterial {
  const values = useByValue(materialValues(props));
  const [material] = useState(() => new MeshPhysicalMaterial({ ...values, side: DoubleSide }));
  const applied = useRef(values);
  useLayoutEffect(() => {
    // Writing only on a change leaves room for `material-*` props and for edits through a ref.
    if (applied.current !== values) material.setValues(values);
    applied.current = values;
  }, [material, values]);
  return useDisposal(material);
}
