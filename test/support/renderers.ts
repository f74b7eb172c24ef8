import { type Camera, FloatType, type Scene, WebGLRenderer, WebGLRenderTarget } from 'three';
import { readTargetNow } from '../../src/gpu/readTarget';

/** A change to the text of the shader that holds the path tracer's loop. */
export type Rewrite = [pattern: RegExp, replacement: string];

/** The trace pass drops a sample that is not finite. Tests want to see it. */
export const KEEP_BAD_SAMPLES: Rewrite = [/if \(allFinite\(radiance\)\)/, ''];

export function createRenderer(width: number, height = width, rewrites: Rewrite[] = []): WebGLRenderer {
  const renderer = new WebGLRenderer({ alpha: true, preserveDrawingBuffer: true });
  renderer.setSize(width, height, false);
  const gl = renderer.getContext();
  const setSource = gl.shaderSource.bind(gl);
  gl.shaderSource = (shader, source) => {
    for (const [pattern, replacement] of source.includes('passes/trace.glsl') ? rewrites : []) {
      if (source.search(pattern) < 0) throw new Error(`The trace shader no longer holds ${pattern}.`);
      source = source.replace(pattern, replacement);
    }
    setSource(shader, source);
  };
  return renderer;
}

/** Browsers allow only a few contexts. */
export function destroyRenderer(renderer: WebGLRenderer): void {
  renderer.dispose();
  renderer.forceContextLoss();
}

/** The canvas's bytes, bottom row first. */
export function readCanvas(renderer: WebGLRenderer): Uint8Array {
  const gl = renderer.getContext();
  const bytes = new Uint8Array(gl.drawingBufferWidth * gl.drawingBufferHeight * 4);
  gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  return bytes;
}

/** three's own picture, in the form of `readPixels()`. */
export function rasterPixels(renderer: WebGLRenderer, scene: Scene, camera: Camera): Float32Array {
  const target = new WebGLRenderTarget(renderer.domElement.width, renderer.domElement.height, { type: FloatType });
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  renderer.setRenderTarget(null);
  const data = readTargetNow(renderer, target);
  target.dispose();
  return data;
}
