import {
  Camera, ConstantAlphaFactor, CustomBlending, FramebufferTexture, Mesh, OneMinusConstantAlphaFactor, PlaneGeometry, RawShaderMaterial, Vector2,
  type WebGLRenderer,
} from 'three';
import { withTarget } from './targets';

/** In milliseconds. The old picture stands still meanwhile, so it must be gone before it looks like a trail. */
const DURATION = 200;
/** However slow the frames, the step is spread over this many. */
const LEAST_FRAMES = 3;

/** Softens the canvas's step between raster and traced, by laying a fading copy of the old picture over the new. */
export class Dissolve {
  private readonly mesh = new Mesh(new PlaneGeometry(2, 2), new RawShaderMaterial({
    vertexShader: 'attribute vec3 position; varying vec2 place; void main() { place = 0.5 * position.xy + 0.5; gl_Position = vec4(position, 1.0); }',
    fragmentShader: 'precision highp float; uniform sampler2D old; varying vec2 place; void main() { gl_FragColor = texture2D(old, place); }',
    uniforms: { old: { value: null } },
    blending: CustomBlending,
    blendSrc: ConstantAlphaFactor,
    blendDst: OneMinusConstantAlphaFactor,
    depthTest: false,
    depthWrite: false,
  }));
  private old: FramebufferTexture | null = null;
  private startedAt = 0;

  constructor(private readonly renderer: WebGLRenderer) {
    this.mesh.frustumCulled = false;
  }

  get isRunning(): boolean {
    return this.old !== null;
  }

  /** `drawOld` puts the old picture on the canvas. A picture that goes to a render target is not dissolved. */
  begin(drawOld: () => void): void {
    const { renderer, mesh: { material } } = this;
    if (renderer.getRenderTarget() || !renderer.getContextAttributes()?.alpha) return;
    drawOld();
    this.overlay();
    this.end();
    const { x, y } = renderer.getDrawingBufferSize(new Vector2());
    renderer.copyFramebufferToTexture((material.uniforms.old.value = this.old = new FramebufferTexture(x, y)));
    material.blendAlpha = 1;
    this.startedAt = performance.now();
  }

  /** Call it after each picture is drawn. */
  overlay(): void {
    const { renderer, mesh } = this;
    if (!this.old) return;
    const before = mesh.material.blendAlpha;
    mesh.material.blendAlpha = Math.max(Math.min(1 - (performance.now() - this.startedAt) / DURATION, before - 0.01), before - 1.001 / LEAST_FRAMES);
    if (mesh.material.blendAlpha <= 0 || renderer.getRenderTarget()) this.end();
    else withTarget(renderer, null, () => renderer.render(mesh, new Camera()));
  }

  end(): void {
    this.old?.dispose();
    this.old = null;
  }

  dispose(): void {
    this.end();
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
