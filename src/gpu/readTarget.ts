import type { WebGLRenderer, WebGLRenderTarget } from 'three';
import { gpuIdle } from './fence';
import { withTarget } from './targets';

/** The pixels of a float target. Stalls until the GPU has drawn them. */
export function readTargetNow(renderer: WebGLRenderer, target: WebGLRenderTarget): Float32Array {
  const data = new Float32Array(target.width * target.height * 4);
  renderer.readRenderTargetPixels(target, 0, 0, target.width, target.height, data);
  return data;
}

const MOST_WAITS = 5;

/** Fetching a buffer blocks the page behind all that has been drawn since, so this waits again while more is being drawn. */
async function gpuCaughtUp(renderer: WebGLRenderer): Promise<void> {
  for (let waits = 0, drawn = -1; drawn !== renderer.info.render.frame && waits < MOST_WAITS; waits++) {
    drawn = renderer.info.render.frame;
    await gpuIdle(renderer);
  }
}

/** Reads a whole float target, without blocking, and disposes of it. */
export function takeTarget(renderer: WebGLRenderer, target: WebGLRenderTarget): Promise<Float32Array> {
  const data = readCorner(renderer, target, target.width, target.height);
  target.dispose();
  return data;
}

/** Reads from the bottom left of a float target. Later draws do not change what it reads. */
export async function readCorner(renderer: WebGLRenderer, target: WebGLRenderTarget, width: number, height: number): Promise<Float32Array> {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const data = new Float32Array(width * height * 4);
  const buffer = gl.createBuffer();
  // Left bound, it would take the pixels of anyone else's read.
  const withBuffer = (work: () => void) => {
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    work();
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  };
  withBuffer(() => {
    gl.bufferData(gl.PIXEL_PACK_BUFFER, data.byteLength, gl.STREAM_READ);
    withTarget(renderer, target, () => gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, 0));
  });
  await gpuCaughtUp(renderer);
  withBuffer(() => gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, data));
  gl.deleteBuffer(buffer);
  return data;
}
