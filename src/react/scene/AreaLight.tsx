import { type ThreeElement, useFrame } from '@react-three/fiber';
import { useLayoutEffect, useMemo } from 'react';
import { Matrix4, type Object3D, Vector3 } from 'three';
import { AREA_LIGHT_SHAPES, AreaLight as AreaLightObject, type AreaLightShape } from '../../objects/AreaLight';
import { isBoolean, isNonNegative, isPoint, oneOf } from '../../state/checks';
import { useValidProps } from '../control/useProblem';
import { type ColorValue, isColor, isSize, type Point, toColor, toVector, useByValue } from '../values';

type ObjectProps = Omit<ThreeElement<typeof AreaLightObject>, 'args' | 'color' | 'width' | 'height' | 'power'>;

export interface AreaLightProps extends ObjectProps {
  /**
   * Width and height. As with three's RectAreaLight, `scale` does not change them.
   * @default [1, 1]
   */
  size?: readonly [number, number];
  /**
   * An array is linear RGB.
   * @default 'white'
   */
  color?: ColorValue;
  /**
   * Radiance, as for three's RectAreaLight.
   * @default 1
   */
  intensity?: number;
  /** A point to face, in the same space as `position`. Without one the light emits toward its own -Z. */
  target?: Point;
  /**
   * A disk fills `size`.
   * @default 'rect'
   */
  shape?: AreaLightShape;
  /**
   * Whether the camera sees the light itself. It always shows in reflections and through glass.
   * @default true
   */
  visibleToCamera?: boolean;
}

const CHECKS = {
  size: isSize,
  color: isColor,
  intensity: isNonNegative,
  target: isPoint,
  shape: oneOf(AREA_LIGHT_SHAPES),
  visibleToCamera: isBoolean,
};

/** A glowing rectangle or disk. It emits from one side, blocks no light and is unseen from behind. */
export function AreaLight(props: AreaLightProps) {
  // The key gives a light that loses its target its own rotation back.
  return useValidProps('<AreaLight>', props, CHECKS) ? <Light key={props.target ? 'aimed' : 'free'} {...props} /> : null;
}

function Light({ size = [1, 1], color = 'white', intensity = 1, target, shape = 'rect', visibleToCamera = true, ...object }: AreaLightProps) {
  const light = useMemo(() => new AreaLightObject(), []);
  const steadyColor = useByValue(toColor(color));
  const point = target && toVector(target);
  const keepAimed = () => point && aim(light, point);
  useLayoutEffect(keepAimed);
  // A ref can move the light with no render.
  useFrame(keepAimed);
  const own = { width: size[0], height: size[1], color: steadyColor, intensity, shape, visibleToCamera };
  return <primitive object={light} {...own} {...object} />;
}

const AWAY = /* @__PURE__ */ new Vector3(0, 0, -1);

/** Turns the light's -Z toward `target`, in its parent's space. */
export function aim(light: Object3D, target: Vector3): undefined {
  // For a vertical aim three would tilt the light a little, and a ceiling would cut into it.
  const vertical = light.position.x === target.x && light.position.z === target.z;
  light.quaternion.setFromRotationMatrix(new Matrix4().lookAt(light.position, target, vertical ? AWAY : light.up));
}
