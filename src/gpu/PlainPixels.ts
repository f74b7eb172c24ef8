import { RedFormat, type Texture, type WebGLRenderer } from 'three';
import type { ShaderModule } from '../shaders/assemble';
import type { Film } from './Film';
import { Pass } from './Pass';
import { createTarget } from './targets';

/** Most pixels lie within one plain surface. Their guides are drawn with few samples, and then left alone. */
export class PlainPixels {
  private readonly pass: Pass;
  private readonly mask = createTarget(1, 1, { format: RedFormat });

  /** `shader` says which are plain. */
  constructor(renderer: WebGLRenderer, shader: ShaderModule) {
    this.pass = new Pass(renderer, shader);
  }

  get texture(): Texture {
    return this.mask.texture;
  }

  /** Marks them by the guides that `film` has now. */
  find({ guides, width, height }: Film): void {
    this.mask.setSize(width, height);
    this.pass.draw(this.mask, { guides: guides.texture });
  }

  dispose(): void {
    this.pass.dispose();
    this.mask.dispose();
  }
}
