import { type Camera, Matrix4 } from 'three';
import { deviceLimits } from '../../state/deviceLimits';

/** How far the denoiser looks. Each tile is traced this much beyond the part of it that is kept, so that no seam shows. */
const MARGIN = 40;

/** Along one axis, in pixels: where a tile starts, and the part of the picture that is taken from it. */
export interface Span {
  start: number;
  from: number;
  to: number;
}

/** Covers `length` pixels with tiles of one size, so that one film serves them all. None reaches outside the picture. */
export function split(length: number, maxTextureSize: number): { size: number; spans: Span[] } {
  const largest = Math.min(deviceLimits().tile, maxTextureSize);
  const count = length <= largest ? 1 : Math.ceil(length / (largest - 2 * MARGIN));
  const kept = Math.ceil(length / count);
  const size = Math.min(kept + 2 * MARGIN, length);
  const spans = Array.from({ length: count }, (_, i) => {
    const from = Math.floor((i * length) / count);
    return { start: Math.max(Math.min(from - MARGIN, length - size), 0), from, to: Math.floor(((i + 1) * length) / count) };
  });
  return { size, spans };
}

/** A copy of `camera` as it stands now, which stays put while the original moves on. */
export function freeze(camera: Camera): Camera {
  const copy = new (camera.constructor as new () => Camera)().copy(camera, false);
  copy.matrixAutoUpdate = copy.matrixWorldAutoUpdate = false;
  return copy;
}

/** `projection`, widened or heightened to a picture of this shape. */
export function reshape(projection: Matrix4, from: number, to: number): Matrix4 {
  return new Matrix4().makeScale(Math.min(from / to, 1), Math.min(to / from, 1), 1).multiply(projection);
}

/** A camera's view offset, for any projection: the part whose lower left corner and size are these shares of the whole. */
export function crop(projection: Matrix4, x: number, y: number, width: number, height: number): Matrix4 {
  return new Matrix4().makeScale(1 / width, 1 / height, 1).setPosition((1 - 2 * x) / width - 1, (1 - 2 * y) / height - 1, 0).multiply(projection);
}
