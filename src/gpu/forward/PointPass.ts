import { BufferGeometry, CustomBlending, GLSL3, OneFactor, Points, RawShaderMaterial, type WebGLRenderer, type WebGLRenderTarget, ZeroFactor } from 'three';
import { assemble, type Defines, type ShaderModule } from '../../shaders/assemble';
import point from '../../shaders/passes/point.glsl';
import { drawShader } from '../drawShader';

/** Writes to places that a vertex shader chooses. Targets must be half float, the most that every phone can blend. */
export class PointPass {
  private readonly points: Points<BufferGeometry, RawShaderMaterial>;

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
    this.points.geometry.setDrawRange(first, count);
    drawShader(this.renderer, this.points, this.shader, target, { ...uniforms, pictureSize: [target.width, target.height] });
  }

  dispose(): void {
    this.points.geometry.dispose();
    this.points.material.dispose();
  }
}
