import { RedFormat, type WebGLRenderer } from 'three';
import guidesPlain from '../shaders/passes/guidesPlain.glsl';
import type { Film } from './Film';
import { Pass } from './Pass';
import { createTarget } from './targets';

/** Guides of this many samples show where more are needed. */
const SURVEY_SAMPLES = 4;

/** Most pixels lie within one plain surface. Their guides are drawn with few samples, and then left alone. */
export class PlainPixels {
  private readonly pass: Pass;
  private readonly mask = createTarget(1, 1, { format: RedFormat });

  constructor(renderer: WebGLRenderer) {
    this.pass = new Pass(renderer, guidesPlain);
  }

  /** How many samples to draw guides with next, on the way to `wanted`. The survey is never skipped, so that timing changes nothing. */
  nextCount({ guideSamples }: Film, wanted: number): number {
    return guideSamples < SURVEY_SAMPLES ? Math.min(wanted, SURVEY_SAMPLES) : wanted;
  }

  /** Those of passes/guides.glsl, for the next guides of `film`. */
  uniformsFor({ guideSamples }: Film) {
    return { plain: guideSamples < SURVEY_SAMPLES ? null : this.mask.texture };
  }

  /** To be called whenever `film` has whole new guides. */
  noteGuides({ guideSamples, guides, width, height }: Film): void {
    if (guideSamples !== SURVEY_SAMPLES) return;
    this.mask.setSize(width, height);
    this.pass.draw(this.mask, { guides: guides.texture });
  }

  dispose(): void {
    this.pass.dispose();
    this.mask.dispose();
  }
}
