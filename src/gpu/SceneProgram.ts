import type { WebGLRenderer } from 'three';
import type { Defines, ShaderModule } from '../shaders/assemble';
import { Pass } from './Pass';

/** A pass that is compiled for the scene at hand, again whenever that needs more. */
export class SceneProgram {
  /** Null until it has compiled. */
  pass: Pass | null = null;
  compiled: Promise<void> = Promise.resolve();
  private latest: Pass | null = null;
  private key = '';

  constructor(private readonly renderer: WebGLRenderer, private readonly shader: ShaderModule) {}

  /** Returns whether a new compile began. */
  request(defines: Defines): boolean {
    const key = JSON.stringify(defines);
    if (key === this.key) return false;
    this.dispose();
    this.key = key;
    const pass = (this.latest = new Pass(this.renderer, this.shader, defines));
    this.compiled = pass.compile().then(() => {
      if (this.latest === pass) this.pass = pass;
    });
    return true;
  }

  dispose(): void {
    this.latest?.dispose();
    this.pass = this.latest = null;
  }
}
