import type { WebGLRenderer, WebGLRenderTarget } from 'three';

/**
 * To rasterise glass, three makes a multisampled target for each scene, as large as the picture, and keeps it for the renderer's
 * life. The tracer has no use for it once it has a picture, so this finds those targets and frees them.
 */
export class GlassTargets {
  private held = new Set<WebGLRenderTarget>();

  /** Runs `draw`, then frees the targets that it no longer needed. */
  watch(renderer: WebGLRenderer, draw: () => void): void {
    const used = new Set<WebGLRenderTarget>();
    const [{ state }, appTarget] = [renderer, renderer.getRenderTarget()];
    const { viewport } = state;
    // Set with each target. Unlike `setRenderTarget`, it can be reached through a stand-in for the renderer.
    state.viewport = (area) => {
      const target = renderer.getRenderTarget();
      if (target && target !== appTarget && target.samples > 0 && target.texture.generateMipmaps) used.add(target);
      viewport(area);
    };
    try {
      draw();
    } finally {
      state.viewport = viewport;
      for (const target of used) this.held.delete(target);
      this.dispose();
      this.held = used;
    }
  }

  dispose(): void {
    for (const target of this.held) target.dispose();
    this.held.clear();
  }
}
