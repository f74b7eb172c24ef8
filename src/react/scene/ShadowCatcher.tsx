import type { ThreeElement } from '@react-three/fiber';
import { useMemo } from 'react';
import { ShadowCatcher as ShadowCatcherObject } from '../../objects/ShadowCatcher';
import { useValidProps } from '../control/useProblem';
import { isFraction } from '../values';

export interface ShadowCatcherProps extends Omit<ThreeElement<typeof ShadowCatcherObject>, 'args' | 'underContent'> {
  /**
   * How dark a full shadow is.
   * @default 1
   */
  opacity?: number;
  /**
   * The strength of a reflection of the content.
   * @default 0
   */
  reflectivity?: number;
  /**
   * Blurs that reflection.
   * @default 0.15
   */
  roughness?: number;
}

const CHECKS = { opacity: isFraction, reflectivity: isFraction, roughness: isFraction };

/** An endless, unseen floor that keeps shadows. It lies under the content, unless it is given a position or a rotation. */
export function ShadowCatcher(props: ShadowCatcherProps) {
  const catcher = useMemo(() => new ShadowCatcherObject(), []);
  const isPlaced = Object.entries(props).some(([name, value]) => value !== undefined && /^(position|rotation|quaternion)/.test(name));
  return useValidProps('<ShadowCatcher>', props, CHECKS) ? <primitive object={catcher} {...props} underContent={!isPlaced} /> : null;
}
