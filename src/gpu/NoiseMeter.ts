import { FloatType, type WebGLRenderer } from 'three';
import noise from '../shaders/passes/noise.glsl';
import type { Film } from './Film';
import { createTarget, Pass } from './Pass';
import { takeTarget } from './readTarget';

const TILE_SIZE = 16;

export class NoiseMeter {
  private readonly pass: Pass;

  constructor(private readonly renderer: WebGLRenderer) {
    this.pass = new Pass(renderer, noise);
  }

  /** The displayed error of the noisiest tile. The film needs samples in both halves. */
  async measure(film: Film): Promise<number> {
    const target = createTarget(Math.ceil(film.width / TILE_SIZE), Math.ceil(film.height / TILE_SIZE), { type: FloatType });
    this.pass.draw(target, { ...film.uniforms, tileSize: TILE_SIZE });
    return (await takeTarget(this.renderer, target)).reduce((worst, value) => Math.max(worst, value), 0);
  }

  dispose(): void {
    this.pass.dispose();
  }
}
