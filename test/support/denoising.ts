import type { Camera, Scene } from 'three';
import { noise } from '../../bench/measures';
import type { Settings } from '../../src/core';
import { sharedTracer } from './tracing';

export const SIZE = 48;

export const error = (a: Float32Array, b: Float32Array) => noise({ width: SIZE, height: SIZE, data: a }, { width: SIZE, height: SIZE, data: b });

/** A shared tracer that also gives a picture both ways. */
export function denoisingTracer() {
  const shared = sharedTracer(SIZE);

  /** A seed for each count, since asking for fewer samples of the same picture would keep those it has. */
  async function rawAndDenoised({ scene, camera }: { scene: Scene; camera: Camera }, samples: number, settings: Partial<Settings> = {}) {
    const traceWith = (denoise: boolean) => shared.trace(scene, camera, { samples, denoise, seed: 1 + samples, ...settings });
    return [await traceWith(false), await traceWith(true)] as const;
  }
  return { ...shared, rawAndDenoised };
}
