import { FloatType, type Texture, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import { textureSize } from '../scene/textureSize';
import survey from '../shaders/passes/survey.glsl';
import { Pass } from './Pass';
import { createTarget } from './targets';
import { readTargetNow, takeTarget } from './readTarget';

export const EVEN_WEIGHTS = [1 / 3, 1 / 3, 1 / 3];
const MEAN_LEVELS = 7;
const MEAN_TAPS = 4;

/** Reads back how bright a texture is. */
export class Surveyor {
  private pass: Pass | null = null;

  constructor(private readonly renderer: WebGLRenderer) {}

  /** Over a grid 2^`levels` wide, in texels of two by two cells. It waits for the GPU. */
  measure(source: Texture, levels: number, channelWeights: number[], mostTaps = Infinity): Float32Array {
    const target = this.draw(source, levels, channelWeights, mostTaps);
    const quarters = readTargetNow(this.renderer, target);
    target.dispose();
    return quarters;
  }

  /** The same without blocking. */
  measureLater(source: Texture, levels: number, channelWeights: number[]): Promise<Float32Array> {
    return takeTarget(this.renderer, this.draw(source, levels, channelWeights, Infinity));
  }

  /** An estimate. A video is not read, as that would be in every frame. */
  readonly meanOf = (texture: Texture): number => {
    if ('isVideoTexture' in texture) return 0.5;
    const cells = this.measure(texture, MEAN_LEVELS, EVEN_WEIGHTS, MEAN_TAPS);
    return cells.reduce((sum, value) => sum + value, 0) / cells.length;
  };

  dispose(): void {
    this.pass?.dispose();
  }

  private draw(source: Texture, levels: number, channelWeights: number[], mostTaps: number): WebGLRenderTarget {
    const { width, height } = textureSize(source);
    const side = 2 ** levels;
    const target = createTarget(side / 2, side / 2, { type: FloatType });
    const taps = [width, height].map((texels) => Math.min(Math.ceil((2 * texels) / side), mostTaps));
    (this.pass ??= new Pass(this.renderer, survey)).draw(target, { source, side, channelWeights, taps });
    return target;
  }
}
