import type { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { type Check, checkValues, isBoolean, numberWhere, oneOf } from '../state/checks';
import { isFiniteNumber, isFraction } from '../react/values';

const isLimit = numberWhere('a number', (value) => !Number.isNaN(value));
export const isObject: Check = { allowed: 'an object', accepts: (value) => typeof value === 'object' && value !== null && !Array.isArray(value) };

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
  minDistance: isLimit,
  maxDistance: isLimit,
  minZoom: isLimit,
  maxZoom: isLimit,
  minTargetRadius: isLimit,
  maxTargetRadius: isLimit,
  minPolarAngle: isLimit,
  maxPolarAngle: isLimit,
  minAzimuthAngle: isLimit,
  maxAzimuthAngle: isLimit,
  mouseButtons: isObject,
  touches: isObject,
} satisfies Partial<Record<keyof OrbitControls, Check>>;

/** Options of three's OrbitControls, with three's defaults. */
export type ControlsOptions = Partial<Pick<OrbitControls, keyof typeof CHECKS>>;

export function checkControls(owner: string, options: ControlsOptions): void {
  for (const option of Object.keys(options)) checkValues(owner, { option }, { option: oneOf(Object.keys(CHECKS)) });
  checkValues(owner, options, CHECKS);
}

const KEY_TURN = Math.PI / 24;
const KEY_ZOOM = 0.9;

/** Orbits for an arrow key and zooms for + and -; OrbitControls' own keys would pan. Returns whether the key was used. */
export function orbitByKey(controls: OrbitControls, key: string): boolean {
  const turn = KEY_TURN * controls.keyRotateSpeed;
  const rotations: Record<string, () => void> = {
    ArrowLeft: () => controls.rotateLeft(turn),
    ArrowRight: () => controls.rotateLeft(-turn),
    ArrowUp: () => controls.rotateUp(turn),
    ArrowDown: () => controls.rotateUp(-turn),
  };
  const zooms: Record<string, () => void> = {
    '+': () => controls.dollyIn(KEY_ZOOM),
    '=': () => controls.dollyIn(KEY_ZOOM),
    '-': () => controls.dollyOut(KEY_ZOOM),
  };
  const move = { ...(controls.enableRotate && rotations), ...(controls.enableZoom && zooms) }[key];
  move?.();
  return move !== undefined;
}
