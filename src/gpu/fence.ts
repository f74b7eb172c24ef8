import type { WebGLRenderer } from 'three';

/** Resolves once the GPU has done all the work given to it so far, or its context is lost. It does not block. */
export function gpuIdle(renderer: WebGLRenderer): Promise<void> {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const sync = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  return new Promise((resolve) => {
    const poll = () => {
      if (sync && !gl.isContextLost()) {
        if (gl.getSyncParameter(sync, gl.SYNC_STATUS) === gl.UNSIGNALED) return void setTimeout(poll, 1);
        gl.deleteSync(sync);
      }
      resolve();
    };
    setTimeout(poll, 1);
  });
}
