import type { Vector3 } from 'three';

/** A direction of any length as two 16-bit numbers, read by `unpackDirection` in GLSL. Axes survive exactly. */
export function packDirection(x: number, y: number, z: number): number {
  const scale = 1 / (Math.abs(x) + Math.abs(y) + Math.abs(z));
  let u = x * scale;
  let v = y * scale;
  if (z < 0) {
    u = (1 - Math.abs(y * scale)) * (x < 0 ? -1 : 1);
    v = (1 - Math.abs(x * scale)) * (y < 0 ? -1 : 1);
  }
  return ((Math.round(u * 32767) & 0xffff) | (Math.round(v * 32767) << 16)) >>> 0;
}

/** Its length is not 1. */
export function unpackDirection(bits: number, target: Vector3): Vector3 {
  const u = ((bits << 16) >> 16) / 32767, v = (bits >> 16) / 32767;
  const z = 1 - Math.abs(u) - Math.abs(v), fold = Math.max(-z, 0);
  return target.set(u < 0 ? u + fold : u - fold, v < 0 ? v + fold : v - fold, z);
}
