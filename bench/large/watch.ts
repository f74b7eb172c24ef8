import type { WebGLRenderer } from 'three';
import { HEAP } from '../../src/layout/constants';

/** Follows the size of the latest texture that holds a scene, and counts the programs linked. */
export function watchGl(renderer: WebGLRenderer): { heapBytes: number; links: number } {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const seen = { heapBytes: 0, links: 0 };
  const [allocate, link] = [gl.texStorage2D.bind(gl), gl.linkProgram.bind(gl)];
  gl.texStorage2D = (target, levels, format, width, height) => {
    if (format === gl.RGBA32UI && width === HEAP.WIDTH) seen.heapBytes = 16 * width * height;
    allocate(target, levels, format, width, height);
  };
  gl.linkProgram = (program) => {
    seen.links++;
    link(program);
  };
  return seen;
}
