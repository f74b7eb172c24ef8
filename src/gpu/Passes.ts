import type { WebGLRenderer } from 'three';
import type { Defines, ShaderModule } from '../shaders/assemble';
import { Pass } from './Pass';

/** Small passes, each made when first wanted. A variant that holds only what it needs compiles sooner. */
export class Passes {
  private readonly made = new Map<string, Pass>();

  constructor(private readonly renderer: WebGLRenderer) {}

  get(shader: ShaderModule, defines: Defines = {}, forDisplay = false): Pass {
    const key = shader.name + Object.keys(defines).join();
    if (!this.made.has(key)) this.made.set(key, new Pass(this.renderer, shader, defines, forDisplay));
    return this.made.get(key)!;
  }

  dispose(): void {
    for (const pass of this.made.values()) pass.dispose();
  }
}
