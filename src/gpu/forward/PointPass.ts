import {
  BufferGeometry, Camera, CustomBlending, GLSL3, type IUniform, OneFactor, Points, RawShaderMaterial, type WebGLRenderer, type WebGLRenderTarget, ZeroFactor,
} from 'three';
import { assemble, type Defines, type ShaderModule } from '../../shaders/assemble';
import point from '../../shaders/passes/point.glsl';
import { checkLink, withTarget } from '../Pass';

/** Writes to places that a vertex shader chooses. Targets must be half float, the most that every phone can blend. */
export class PointPass {
  private readonly points: Points<BufferGeometry, RawShaderMaterial>;
  private readonly camera = new Camera();
  private linked = false;

  /** Alpha always adds up. Colour does too, or is that of the last point. */
  constructor(private readonly renderer: WebGLRenderer, private readonly shader: ShaderModule, defines: Defines, color: 'adds' | 'replaces') {
    this.points = new Points(new BufferGeometry(), new RawShaderMaterial({
      glslVersion: GLSL3,
      vertexShader: assemble(shader, defines),
      fragmentShader: assemble(point),
      blending: CustomBlending,
      blendSrc: OneFactor,
      blendDst: color === 'adds' ? OneFactor : ZeroFactor,
      blendSrcAlpha: OneFactor,
      blendDstAlpha: OneFactor,
      depthTest: false,
      depthWrite: false,
    }));
    this.points.frustumCulled = false;
  }

  draw(target: WebGLRenderTarget, uniforms: Record<string, unknown>, first: number, count: number): void {
    const { renderer, points } = this;
    for (const [name, value] of Object.entries({ ...uniforms, pictureSize: [target.width, target.height] })) (points.material.uniforms[name] ??= {} as IUniform).value = value;
    points.geometry.setDrawRange(first, count);
    withTarget(renderer, target, () => renderer.render(points, this.camera));
    this.linked ||= checkLink(renderer, points.material, this.shader);
  }

  dispose(): void {
    this.points.geometry.dispose();
    this.points.material.dispose();
  }
}
