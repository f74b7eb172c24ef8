import type { Camera, Color, Scene } from 'three';
import { noise } from '../../bench/measures';
import type { Settings } from '../../src/core';
import { type Kind, randomScene } from '../../tools/denoiser/scenes';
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

  /** The denoised error over the raw one, in a generated scene. */
  async function errorKept(kind: Kind, seed: number, samples: number, truthSamples: number, background?: Color) {
    const subject = randomScene(seed, kind, SIZE);
    subject.scene.background ??= background ?? null;
    const truth = await shared.trace(subject.scene, subject.camera, { samples: truthSamples, seed: 1 });
    const [raw, denoised] = await rawAndDenoised(subject, samples);
    return error(denoised, truth) / error(raw, truth);
  }
  return { ...shared, rawAndDenoised, errorKept };
}
