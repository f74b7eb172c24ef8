import type { PathTracer } from 'react-path-traced/core';
import { Vector3 } from 'three';
import { Pacer } from '../../src/tracer/Pacer';
import type { Stage } from '../stage';

export const nextFrame = () => new Promise(requestAnimationFrame);

/** Turns the camera about the upright axis through the origin. */
export function orbit({ camera }: Pick<Stage, 'camera'>, degrees: number): void {
  const [up, angle] = [new Vector3(0, 1, 0), (degrees * Math.PI) / 180];
  camera.position.applyAxisAngle(up, angle);
  camera.rotateOnWorldAxis(up, angle);
}

/** Runs a frame loop until the canvas shows the view as it now stands. Returns whether that is traced, and not raster. */
export async function drawChange(tracer: PathTracer, { scene, camera }: Pick<Stage, 'scene' | 'camera'>): Promise<boolean> {
  while (!tracer.advance(scene, camera)) await nextFrame();
  let traced = true;
  scene.onBeforeRender = () => void (traced = false);
  tracer.present();
  return traced;
}

/** Until the returned function is called, every tracer takes the GPU to do this many pixel samples in a frame of 16 ms. */
export function pretendSpeed(work: number): () => void {
  const real = Object.getOwnPropertyDescriptors(Pacer.prototype);
  Object.defineProperties(Pacer.prototype, {
    rate: { get: () => work / 16 },
    isSure: { get: () => true },
    workFor: { value: (milliseconds: number) => (work * milliseconds) / 16 },
  });
  return () => void Object.defineProperties(Pacer.prototype, real);
}
