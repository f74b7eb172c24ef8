import { Color, FloatType, type WebGLRenderer } from 'three';
import present from '../shaders/passes/present.glsl';
import { Denoiser } from './Denoiser';
import type { Film, Halves } from './Film';
import { createTarget, Pass } from './Pass';
import { takeTarget } from './readTarget';

export interface Look {
  denoise: boolean;
  /** Off for views whose values are not light. */
  toneMaps: boolean;
  background: Color | null;
}

/** Turns the film into a picture, on the canvas or in an array. */
export class Presenter {
  private readonly pass: Pass;
  private denoiser: Denoiser | null = null;
  private denoised: { of: unknown[]; halves: Halves } | null = null;

  constructor(private readonly renderer: WebGLRenderer) {
    this.pass = new Pass(renderer, present, {}, true);
  }

  /** Draws to whatever the renderer is drawing to. */
  show(film: Film, look: Look): void {
    const { renderer } = this;
    const backdrop = look.background ? [...look.background.toArray(), 1] : [...renderer.getClearColor(new Color()).toArray(), renderer.getClearAlpha()];
    const target = renderer.getRenderTarget();
    this.pass.draw(target, { ...this.source(film, look), backdrop, encodes: target === null, toneMaps: look.toneMaps });
  }

  /** Linear premultiplied RGBA, bottom row first. */
  read(film: Film, look: Look): Promise<Float32Array> {
    const target = createTarget(film.width, film.height, { type: FloatType });
    const backdrop = look.background ? [...look.background.toArray(), 1] : [0, 0, 0, 0];
    this.pass.draw(target, { ...this.source(film, look), backdrop, encodes: false, toneMaps: false });
    return takeTarget(this.renderer, target);
  }

  dispose(): void {
    this.pass.dispose();
    this.denoiser?.dispose();
  }

  private source(film: Film, { denoise }: Look): Halves {
    if (!denoise || film.guideSamples === 0) return film.uniforms;
    // A cleared film gets new counts, so their identity tells one picture from the next.
    const of = [film.counts, film.samples, film.guideSamples];
    if (!this.denoised?.of.every((value, i) => value === of[i])) {
      const texture = (this.denoiser ??= new Denoiser(this.renderer)).run(film);
      this.denoised = { of, halves: { firstHalf: texture, secondHalf: texture, secondShare: 0 } };
    }
    return this.denoised!.halves;
  }
}
