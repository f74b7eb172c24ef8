import { onTestFinished } from 'vitest';

const GL = WebGL2RenderingContext;

export const LACKING = ['EXT_float_blend', 'OES_texture_float_linear', 'KHR_parallel_shader_compile', 'EXT_disjoint_timer_query_webgl2'];

const LEAST_TEXTURE_SIZE = 2048;
const FLOOR = new Map<number, number>([
  [GL.MAX_TEXTURE_SIZE, LEAST_TEXTURE_SIZE], [GL.MAX_CUBE_MAP_TEXTURE_SIZE, 2048], [GL.MAX_RENDERBUFFER_SIZE, 2048], [GL.MAX_3D_TEXTURE_SIZE, 256],
  [GL.MAX_ARRAY_TEXTURE_LAYERS, 256], [GL.MAX_TEXTURE_IMAGE_UNITS, 16], [GL.MAX_VERTEX_TEXTURE_IMAGE_UNITS, 16], [GL.MAX_COMBINED_TEXTURE_IMAGE_UNITS, 32],
  [GL.MAX_DRAW_BUFFERS, 4], [GL.MAX_COLOR_ATTACHMENTS, 4], [GL.MAX_FRAGMENT_UNIFORM_VECTORS, 224], [GL.MAX_VERTEX_UNIFORM_VECTORS, 256], [GL.MAX_SAMPLES, 4],
]);

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the arguments of any GL call
type Replacement = (gl: WebGL2RenderingContext, real: () => any, ...args: any[]) => unknown;

/** Replaces a method of every context, until the test ends or the returned function is called. */
export function patchGl(name: keyof WebGL2RenderingContext, replacement: Replacement): () => void {
  const methods = GL.prototype as unknown as Record<string, (...args: unknown[]) => unknown>;
  const real = methods[name];
  let active = true;
  methods[name] = function (this: WebGL2RenderingContext, ...args) {
    return active ? replacement(this, () => real.apply(this, args), ...args) : real.apply(this, args);
  };
  onTestFinished(() => void (methods[name] = real));
  return () => void (active = false);
}

export const hideExtensions = (names: string[]) => patchGl('getExtension', (_, real, name) => (names.includes(name) ? null : real()));

/** The bits of the red channel that `gl` now draws into, or 0 for the canvas. */
export function targetBits(gl: WebGL2RenderingContext): number {
  const ask = (name: number) => gl.getFramebufferAttachmentParameter(GL.DRAW_FRAMEBUFFER, GL.COLOR_ATTACHMENT0, name);
  return gl.getParameter(GL.DRAW_FRAMEBUFFER_BINDING) ? ask(GL.FRAMEBUFFER_ATTACHMENT_RED_SIZE) : 0;
}

/**
 * Makes every new context the least that WebGL2 allows, without what phones lack. The real device would still do as it is asked,
 * so what a phone would refuse is listed in `refused`. `blendedBits` has the depth of each target that was blended into.
 */
export function pretendPhone() {
  const refused = new Set<string>();
  const blendedBits = new Set<number>();
  hideExtensions(LACKING);
  patchGl('getParameter', (_, real, name) => FLOOR.get(name) ?? real());
  for (const name of ['texStorage2D', 'texImage2D'] as const) {
    patchGl(name, (_, real, ...args) => {
      if (args.length !== 6 && Math.max(args[3], args[4]) > LEAST_TEXTURE_SIZE) refused.add(`a texture of ${args[3]} by ${args[4]}`);
      return real();
    });
  }
  for (const name of ['drawArrays', 'drawElements'] as const) {
    patchGl(name, (gl, real) => {
      if (gl.isEnabled(GL.BLEND)) blendedBits.add(targetBits(gl));
      if (blendedBits.has(32)) refused.add('blending into 32-bit floats');
      real();
      const error = gl.getError();
      if (error) refused.add(`GL error ${error}`);
    });
  }
  return { refused, blendedBits };
}
