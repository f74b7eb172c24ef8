import {
  BufferAttribute, BufferGeometry, Camera, GLSL3, type IUniform, Mesh, NearestFilter, NoBlending, RawShaderMaterial, type RenderTargetOptions,
  ShaderMaterial, type WebGLRenderer, WebGLRenderTarget,
} from 'three';
import { assemble, type Defines, needsOmitted, omitted, type ShaderModule } from '../shaders/assemble';

/** x, y, width and height in pixels. */
export type Region = [number, number, number, number];

const COVER = 'out vec2 place; void main() { place = 0.5 * position.xy + 0.5; gl_Position = vec4(position.xy, 0.0, 1.0); }';

/** llvmpipe compiles a second copy of a shader that cannot discard, which nearly doubles the wait. With no depth test, a GPU loses nothing by one that can. */
const fragmentOf = (shader: ShaderModule, defines: Defines) => assemble(shader, defines).replace(/void main\(\) ?\{/, '$&if (gl_FragCoord.x < 0.0) discard;');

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

/** Throws if a material that was just drawn did not link, which three only logs. Returns whether that could be known. */
export function checkLink(renderer: WebGLRenderer, material: ShaderMaterial, { name }: ShaderModule): boolean {
  const gl = renderer.getContext();
  const { currentProgram } = renderer.properties.get(material) as { currentProgram?: { program: WebGLProgram } };
  if (!currentProgram || gl.isContextLost()) return false;
  if (gl.getProgramParameter(currentProgram.program, gl.LINK_STATUS)) return true;
  throw new Error(`This device could not compile ${name}. ${gl.getProgramInfoLog(currentProgram.program) ?? ''}`.trim());
}

/** A fragment shader that covers its target. */
export class Pass {
  private readonly mesh: Mesh<BufferGeometry, ShaderMaterial>;
  private readonly camera = new Camera();
  private linked = false;
  private disposed = false;
  private compiling = false;
  private downloadFailure?: unknown;

  /** With `forDisplay`, three adds its tone mapping and output encoding functions to the shader. */
  constructor(private readonly renderer: WebGLRenderer, private readonly shader: ShaderModule, private readonly defines: Defines = {}, forDisplay = false) {
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array([-1, -1, 0, 3, -1, 0, -1, 3, 0]), 3));
    const material = new (forDisplay ? ShaderMaterial : RawShaderMaterial)({
      name: shader.name.replace(/\W/g, '_'),
      glslVersion: GLSL3,
      vertexShader: forDisplay ? COVER : `in vec3 position; ${COVER}`,
      fragmentShader: !omitted.value && needsOmitted(shader, defines) ? '' : fragmentOf(shader, defines),
      blending: NoBlending,
      depthTest: false,
      depthWrite: false,
    });
    this.mesh = new Mesh(geometry, material);
    this.mesh.frustumCulled = false;
  }

  /** Compiles in the background, where the browser can. A pass with a scene's features needs this, as it may have text to download. */
  async compile(): Promise<void> {
    const { material } = this.mesh;
    if (!material.fragmentShader) {
      await omitted.load().catch((cause) => (this.downloadFailure = cause));
      if (this.disposed || !omitted.value) return;
      material.fragmentShader = fragmentOf(this.shader, this.defines);
    }
    this.compiling = true;
    await this.renderer.compileAsync(this.mesh, this.camera);
    this.compiling = false;
    if (this.disposed) this.dispose();
  }

  /** Uniforms keep their values until set again. Each must be given at the first draw. */
  draw(target: WebGLRenderTarget | null, uniforms: Record<string, unknown>, region?: Region): void {
    const { renderer, mesh } = this;
    if (!mesh.material.fragmentShader) throw new Error(`Part of ${this.shader.name} could not be downloaded.`, { cause: this.downloadFailure });
    for (const [name, value] of Object.entries(uniforms)) (mesh.material.uniforms[name] ??= {} as IUniform).value = value;
    if (target) {
      target.scissorTest = region !== undefined;
      if (region) target.scissor.fromArray(region);
    }
    withTarget(renderer, target, () => renderer.render(mesh, this.camera));
    this.linked ||= checkLink(renderer, mesh.material, this.shader);
  }

  dispose(): void {
    this.disposed = true;
    this.mesh.geometry.dispose();
    // three would go on asking after a program that was deleted meanwhile.
    if (!this.compiling) this.mesh.material.dispose();
  }
}
