import type { WebGLRenderer, WebGLRenderTarget } from 'three';
import { gpuIdle } from './fence';

/** The pixels of a float target. Stalls until the GPU has drawn them. */
export function readTargetNow(renderer: WebGLRenderer, target: WebGLRenderTarget): Float32Array {
  const data = new Float32Array(target.width * target.height * 4);
  renderer.readRenderTargetPixels(target, 0, 0, target.width, target.height, data);
  return data;
}

/** Waits without blocking, then reads a float target and disposes of it. */
export async function takeTarget(renderer: WebGLRenderer, target: WebGLRenderTarget): Promise<Float32Array> {
  await gpuIdle(renderer);
  const data = readTargetNow(renderer, target);
  target.dispose();
  return data;
}
