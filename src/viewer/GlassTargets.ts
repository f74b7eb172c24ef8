import type { WebGLRenderer, WebGLRenderTarget } from 'three';

/**
 * To rasterise glass, three makes a multisampled target for each scene, as large as the picture, and keeps it for the renderer's
 * life. A shared renderer outlives its scenes, so this finds those targets and frees them.
 */
export class GlassTargets {
  private held = new Set<WebGLRenderTarget>();

  /** Runs `draw`, then frees the targets that it no longer needed. */
  watch(renderer: WebGLRenderer, draw: () => void): void {
    const used = new Set<WebGLRenderTarget>();
    const { setRenderTarget } = renderer;
    renderer.setRenderTarget = (target, ...rest) => {
      if (target && target.samples > 0 && (target as WebGLRenderTarget).texture.generateMipmaps) used.add(target as WebGLRenderTarget);
      setRenderTarget.call(renderer, target, ...rest);
    };
    try {
      draw();
    } finally {
      renderer.setRenderTarget = setRenderTarget;
      for (const target of used) this.held.delete(target);
      this.dispose();
      this.held = used;
    }
  }

  dispose(): void {
    for (const target of this.held) target.dispose();
  }
}
