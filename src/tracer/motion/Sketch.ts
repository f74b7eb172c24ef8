import type { WebGLRenderer } from 'three';
import { Denoiser } from '../../gpu/Denoiser';
import { Film } from '../../gpu/Film';
import type { Frame } from '../../gpu/History';
import { CameraRays } from '../../scene/CameraRays';
import type { Accumulation } from '../Accumulation';

/** One sample of the view at a lower resolution, with guides at the full one. It adds nothing to the film's samples. */
export class Sketch {
  private traced: Film | null = null;
  private denoiser: Denoiser | null = null;
  private drawn = 0;

  constructor(private readonly renderer: WebGLRenderer) {}

  /** Each side has one pixel for `divisor` of the film's. It overwrites the film's guides, which must not have been begun. */
  draw(accumulation: Accumulation, divisor: number): Pick<Frame, 'traced' | 'denoised' | 'weight'> {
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

    const afresh = { earlierCount: 0, mostCount: 0, earlierGuides: film.spareGuides.texture, plain: null };
    // Other random numbers in each frame, so that frames add up.
    const uniforms = { ...traced.uniformsToAdd(0), ...afresh, seed: Math.imul(++this.drawn, 0x2c1b3c6d) >>> 0 };
    const { packed } = sampler.scene;
    const job = { rays: new CameraRays(packed.camera!, packed.origin, width, height), firstSample: 0, sampleCount: 1, uniforms };
    sampler.prepare(job, Infinity);
    sampler.drawSamples(traced.spare, job);
    sampler.drawGuides(traced.guides, job);
    traced.commit(0, 1);
    traced.guideSamples = 1;
    sampler.drawGuides(film.guides, { ...job, rays: rays! });
    return { traced, denoised: (this.denoiser ??= new Denoiser(this.renderer)).run(traced), weight: 1 / divisor };
  }

  /** It can be drawn again afterwards. */
  dispose(): void {
    this.traced?.dispose();
    this.denoiser?.dispose();
    this.traced = this.denoiser = null;
  }
}
