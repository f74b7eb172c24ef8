// Values that no picture can be made of. Each is named to the app, and what holds it is left out.

import type { Camera, Light, Scene, SpotLight, Texture } from 'three';
import type { AreaLight } from '../objects/AreaLight';
import type { Copies } from './geometry/Copies';
import type { Part } from './geometry/Part';
import { isFiniteMatrix } from './geometry/placements';
import { brightest } from './materials/physical';
import type { Warn } from './warnings';

const MOST_INTENSITY = 1e15;

function faultOf({ intensity, color, width = 1, height = 1, target }: Light & Partial<Pick<AreaLight, 'width' | 'height'> & Pick<SpotLight, 'target'>>): string | undefined {
  if (!(intensity >= 0 && intensity * brightest(color) <= MOST_INTENSITY)) return `intensity times colour must be from 0 to 1e15, but is ${intensity * brightest(color)}`;
  if (!(Math.abs(width * height) < 1e30)) return 'size is not finite';
  if (target?.isObject3D && !isFiniteMatrix(target.matrixWorld)) return "target's transform is not finite";
}

export function soundLights(lights: Light[], warn: Warn): Light[] {
  return lights.filter((light) => {
    const fault = faultOf(light);
    if (fault) warn('bad-light', light, `is left out: its ${fault}.`);
    return !fault;
  });
}

const verdicts = new WeakMap<object, { version: number; isSound: boolean }>();

/** Looks once at each version. */
function isSound<T extends { version: number }>(owner: T, test: (owner: T) => boolean): boolean {
  const { version } = owner;
  if (verdicts.get(owner)?.version !== version) verdicts.set(owner, { version, isSound: test(owner) });
  return verdicts.get(owner)!.isSound;
}

function hasFiniteTexels({ image }: Texture): boolean {
  const data = (image as { data?: unknown } | null)?.data;
  if (!(data instanceof Float32Array || data instanceof Uint16Array)) return true;
  // By the bits of the exponent, as half floats have no other test.
  const [bits, exponent] = data instanceof Uint16Array ? [data, 0x7c00] : [new Uint32Array(data.buffer, data.byteOffset, data.length), 0x7f800000];
  for (let i = 0; i < bits.length; i++) if ((bits[i] & exponent) === exponent) return false;
  return true;
}

function hasFiniteMatrices({ matrices: { values } }: Copies): boolean {
  for (let i = 0; i < values.length; i++) if (!(Math.abs(values[i]) < 1e30)) return false;
  return true;
}

/** Names what the tracer would otherwise pass over in silence. */
export function warnOfNonFinite(scene: Scene, camera: Camera | null, parts: Part[], warn: Warn): void {
  if (scene.environment && !isSound(scene.environment, hasFiniteTexels)) warn('bad-environment', scene, 'has an environment with texels that are not finite. They are traced as black.');
  if (camera && ![camera.matrixWorld, camera.projectionMatrix].every(isFiniteMatrix)) warn('bad-transform', camera, 'sees nothing: its transform or projection is not finite.');
  for (const { mesh, copies } of parts) if (copies && !isSound(copies, hasFiniteMatrices)) warn('bad-transform', mesh, 'has instances whose transform is not finite. They are left out.');
}
