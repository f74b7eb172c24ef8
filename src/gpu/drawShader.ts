import { Camera, type IUniform, type Object3D, type ShaderMaterial, Texture, UnsignedIntType, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import type { ShaderModule } from '../shaders/assemble';
import { withTarget } from './targets';

const ANY_CAMERA = /* @__PURE__ */ new Camera();

/** Asking is a round trip to the GPU process, so each material is asked about once. */
const linked = new WeakSet<ShaderMaterial>();

/** Throws if a material that was just drawn did not link, which three only logs. */
function checkLink(renderer: WebGLRenderer, material: ShaderMaterial, { name }: ShaderModule): void {
  const gl = renderer.getContext();
  const { currentProgram } = renderer.properties.get(material) as { currentProgram?: { program: WebGLProgram } };
  if (!currentProgram || gl.isContextLost()) return;
  if (!gl.getProgramParameter(currentProgram.program, gl.LINK_STATUS)) {
    throw new Error(`This device could not compile ${name}. ${gl.getProgramInfoLog(currentProgram.program) ?? ''}`.trim());
  }
  linked.add(material);
}

/** Draws an object whose material was made from `shader`. Uniforms keep their values until set again, and each must be given at the first draw. */
export function drawShader(
  renderer: WebGLRenderer, object: Object3D & { material: ShaderMaterial }, shader: ShaderModule, target: WebGLRenderTarget | null, uniforms: Record<string, unknown>,
): void {
  const { material } = object;
  for (const [name, value] of Object.entries(uniforms)) {
    (material.uniforms[name] ??= {} as IUniform).value = value;
    // For an integer target that has not been drawn to, three binds a texture of bytes, and WebGL then drops the whole draw.
    if (value instanceof Texture && value.type === UnsignedIntType && value.renderTarget) renderer.initRenderTarget(value.renderTarget as WebGLRenderTarget);
  }
  withTarget(renderer, target, () => renderer.render(object, ANY_CAMERA));
  if (!linked.has(material)) checkLink(renderer, material, shader);
}
