import { BufferAttribute, BufferGeometry, Camera, GLSL3, Mesh, NoBlending, RawShaderMaterial, ShaderMaterial, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import { assemble, type Defines, needsOmitted, omitted, type ShaderModule } from '../shaders/assemble';
import { drawShader } from './drawShader';

/** x, y, width and height in pixels. */
export type Region = [number, number, number, number];

const COVER = 'out vec2 place; void main() { place = 0.5 * position.xy + 0.5; gl_Position = vec4(position.xy, 0.0, 1.0); }';

/** llvmpipe compiles a second copy of a shader that cannot discard, which nearly doubles the wait. With no depth test, a GPU loses nothing by one that can. */
const fragmentOf = (shader: ShaderModule, defines: Defines) => assemble(shader, defines).replace(/void main\(\) ?\{/, '$&if (gl_FragCoord.x < 0.0) discard;');

/** A fragment shader that covers its target. */
export class Pass {
  private readonly mesh: Mesh<BufferGeometry, ShaderMaterial>;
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
    await this.renderer.compileAsync(this.mesh, new Camera());
    this.compiling = false;
    if (this.disposed) this.dispose();
  }

  draw(target: WebGLRenderTarget | null, uniforms: Record<string, unknown>, region?: Region): void {
    const { renderer, mesh } = this;
    if (!mesh.material.fragmentShader) throw new Error(`Part of ${this.shader.name} could not be downloaded.`, { cause: this.downloadFailure });
    if (target) {
      target.scissorTest = region !== undefined;
      if (region) target.scissor.fromArray(region);
    }
    drawShader(renderer, mesh, this.shader, target, uniforms);
  }

  dispose(): void {
    this.disposed = true;
    this.mesh.geometry.dispose();
    // three would go on asking after a program that was deleted meanwhile.
    if (!this.compiling) this.mesh.material.dispose();
  }
}
