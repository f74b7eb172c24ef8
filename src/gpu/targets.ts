import { NearestFilter, type RenderTargetOptions, type WebGLRenderer, WebGLRenderTarget } from 'three';

/** GPUs shade blocks of pixels, so a band of rows that is no multiple of this would shade some twice. */
export const ROW_STEP = 4;

export function createTarget(width: number, height: number, options: RenderTargetOptions): WebGLRenderTarget {
  return new WebGLRenderTarget(width, height, { depthBuffer: false, minFilter: NearestFilter, magFilter: NearestFilter, ...options });
}

/** Runs `work` with `target` bound, and leaves the renderer as it was. */
export function withTarget<T>(renderer: WebGLRenderer, target: WebGLRenderTarget | null, work: () => T): T {
  const { autoClear, xr } = renderer;
  const xrEnabled = xr.enabled;
  const previous = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()] as const;
  renderer.autoClear = xr.enabled = false;
  renderer.setRenderTarget(target);
  try {
    return work();
  } finally {
    renderer.setRenderTarget(...previous);
    renderer.autoClear = autoClear;
    xr.enabled = xrEnabled;
  }
}

/** Not by the renderer's own `clear`, whose colour is the app's. */
export function clearToBlack(renderer: WebGLRenderer, target: WebGLRenderTarget, alpha = 0): void {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  withTarget(renderer, target, () => {
    renderer.state.buffers.color.setMask(true);
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, alpha]);
  });
}
