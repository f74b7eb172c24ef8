import type { WebGLRenderer } from 'three';
import type { Defines, ShaderModule } from '../shaders/assemble';
import { gpuIdle } from './fence';
import { Pass } from './Pass';

/** three asks every 10 ms whether a program has compiled. */
const NOTICE_MS = 30;

/** A pass that is compiled for the scene at hand, again whenever that needs more. */
export class SceneProgram {
  /** Null until it has compiled. */
  pass: Pass | null = null;
  compiled: Promise<void> = Promise.resolve();
  private latest: Pass | null = null;
  private key = '';

  constructor(private readonly renderer: WebGLRenderer, private readonly shader: ShaderModule) {}

  /** Resolves to whether the GPU gets other work done while this still compiles. Some drivers offer the extension for that, and do not. */
  async compilesAside(): Promise<boolean> {
    if (this.pass) return false;
    await gpuIdle(this.renderer);
    await new Promise((resolve) => setTimeout(resolve, NOTICE_MS));
    return this.latest !== null && this.pass === null;
  }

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
