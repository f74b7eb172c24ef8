import type { WebGLRenderer } from 'three';
import { Denoiser } from '../../gpu/Denoiser';
import { Film } from '../../gpu/Film';
import type { Shot } from '../../gpu/History';
import { PlainPixels } from '../../gpu/PlainPixels';
import { CameraRays } from '../../scene/CameraRays';
import sketchPlain from '../../shaders/passes/sketchPlain.glsl';
import type { Accumulation } from '../Accumulation';

/** Of the guides, where the past cannot stand in for them. */
const EDGE_SAMPLES = 8;

/** One sample of the view at a lower resolution, with guides at the full one. It adds nothing to the film's samples. */
export class Sketch {
  private traced: Film | null = null;
  private denoiser: Denoiser | null = null;
  private plain: PlainPixels | null = null;
  private drawn = 0;

  constructor(private readonly renderer: WebGLRenderer) {}

  /** Each side has one pixel for `divisor` of the film's. It overwrites the film's guides, which must not have been begun. */
  draw(accumulation: Accumulation, divisor: number): Shot {
    const { film, sampler, rays } = accumulation;
    const [width, height] = [film.width, film.height].map((length) => Math.ceil(length / divisor));
    if (this.traced?.width !== width || this.traced.height !== height) {
      this.traced?.dispose();
      this.traced = new Film(width, height);
    }
    const { traced } = this;
    traced.clear();
    traced.isEnlarged = true;
    traced.hasNoisyCoverage = film.hasNoisyCoverage;

    // Other random numbers in each frame, so that frames add up.
    const seed = Math.imul(++this.drawn, 0x2c1b3c6d) >>> 0;
    const { packed } = sampler.scene;
    const job = { rays: new CameraRays(packed.camera!, packed.origin, width, height), firstSample: 0, sampleCount: 1, uniforms: { ...traced.uniformsToAdd(0), seed } };
    sampler.prepare(job, Infinity);
    sampler.drawSamples(traced.spare, job);
    traced.commit(0, 1);

    const plain = (this.plain ??= new PlainPixels(this.renderer, sketchPlain));
    const addGuides = (to: Film, earlierCount: number, sampleCount: number) => {
      sampler.drawGuides(to.spareGuides, { ...job, ...(to === film && { rays: rays! }), sampleCount, uniforms: { ...to.uniformsToGuide(earlierCount, plain.texture), seed } });
      // The film counts none, since these are not of its own samples.
      to.commitGuides(0);
    };
    addGuides(traced, 0, 1);
    addGuides(film, 0, 1);
    plain.find(film);
    addGuides(film, 1, EDGE_SAMPLES - 1);

    const denoised = (this.denoiser ??= new Denoiser(this.renderer)).run(traced);
    return { traced, denoised, weight: 1 / divisor ** 2, guideSamples: EDGE_SAMPLES, plain: plain.texture };
  }

  /** It can be drawn again afterwards. */
  dispose(): void {
    for (const owner of [this.traced, this.denoiser, this.plain]) owner?.dispose();
    this.traced = this.denoiser = this.plain = null;
  }
}
