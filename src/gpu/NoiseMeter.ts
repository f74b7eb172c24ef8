import { FloatType, RGIntegerFormat, UnsignedIntType, type WebGLRenderer } from 'three';
import noise from '../shaders/passes/noise.glsl';
import remember from '../shaders/passes/remember.glsl';
import type { Film } from './Film';
import { Pass } from './Pass';
import { createTarget } from './targets';
import { takeTarget } from './readTarget';

/** Estimates the displayed error of a film's live tiles. */
export class NoiseMeter {
  private readonly passes: Pass[];
  private readonly remembered = createTarget(1, 1, { type: UnsignedIntType, format: RGIntegerFormat });

  constructor(private readonly renderer: WebGLRenderer) {
    this.passes = [noise, remember].map((shader) => new Pass(renderer, shader));
  }

  /**
   * Four numbers a tile, of which the first two are its mean square error and an upper bound on that.
   * `earlierSamples` is what the tiles had at their last `remember`. With 0, both halves need samples.
   */
  measure(film: Film, earlierSamples: number): Promise<Float32Array> {
    const target = createTarget(film.tiles.columns, film.tiles.rows, { type: FloatType });
    this.remembered.setSize(film.width, film.height);
    this.passes[0].draw(target, { ...film.uniforms, remembered: this.remembered.texture, earlierSamples });
    return takeTarget(this.renderer, target);
  }

  /** Follows a `measure` of the same film. */
  remember(film: Film): void {
    this.passes[1].draw(this.remembered, film.uniforms);
  }

  dispose(): void {
    for (const owner of [...this.passes, this.remembered]) owner.dispose();
  }
}
