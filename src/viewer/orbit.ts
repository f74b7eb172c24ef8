import type { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { type Check, checkValues, isBoolean, isObject, oneOf } from '../state/checks';
import { isFiniteNumber, isFraction, isNumber } from '../react/values';

const CHECKS = {
  enabled: isBoolean,
  enableRotate: isBoolean,
  enableZoom: isBoolean,
  enablePan: isBoolean,
  enableDamping: isBoolean,
  dampingFactor: isFraction,
  rotateSpeed: isFiniteNumber,
  keyRotateSpeed: isFiniteNumber,
  zoomSpeed: isFiniteNumber,
  panSpeed: isFiniteNumber,
  zoomToCursor: isBoolean,
  screenSpacePanning: isBoolean,
  autoRotate: isBoolean,
  autoRotateSpeed: isFiniteNumber,
  minDistance: isNumber,
  maxDistance: isNumber,
  minZoom: isNumber,
  maxZoom: isNumber,
  minTargetRadius: isNumber,
  maxTargetRadius: isNumber,
  minPolarAngle: isNumber,
  maxPolarAngle: isNumber,
  minAzimuthAngle: isNumber,
  maxAzimuthAngle: isNumber,
  mouseButtons: isObject,
  touches: isObject,
} satisfies Partial<Record<keyof OrbitControls, Check>>;

const OWN_CHECKS = { wheel: oneOf(['scroll', 'zoom']), verticalSwipe: oneOf(['scroll', 'orbit']) };

/** Options of three's OrbitControls. Damping is on, and zoom and pan have limits that suit the first view. */
export interface ControlsOptions extends Partial<Pick<OrbitControls, keyof typeof CHECKS>> {
  /**
   * Whether the wheel scrolls the page or zooms. With Ctrl, which is also a trackpad's pinch, it always zooms.
   * @default 'scroll', or 'zoom' if `enableZoom: true` is given
   */
  wheel?: 'scroll' | 'zoom';
  /**
   * Whether a swipe that starts up or down scrolls the page or orbits.
   * @default 'scroll'
   */
  verticalSwipe?: 'scroll' | 'orbit';
}

export function checkControls(owner: string, options: ControlsOptions): void {
  const checks = { ...CHECKS, ...OWN_CHECKS };
  for (const option of Object.keys(options)) checkValues(owner, { option }, { option: oneOf(Object.keys(checks)) });
  checkValues(owner, options, checks);
}
