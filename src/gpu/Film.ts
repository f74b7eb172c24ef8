import { FloatType, RGBAIntegerFormat, UnsignedIntType, type WebGLRenderTarget } from 'three';
import { createTarget } from './Pass';

/** The uniforms of passes/halves.glsl. */
export type Halves = Record<'firstHalf' | 'secondHalf' | 'secondShare', unknown>;

/** The samples so far, as two running means. A batch is drawn into a third target, which takes a half's place only when whole. */
export class Film {
  readonly halves: WebGLRenderTarget[];
  spare: WebGLRenderTarget;
  counts = [0, 0];
  readonly guides: WebGLRenderTarget;
  /** How many samples the guides were made from. */
  guideSamples = 0;
  /** Whether shadows or glass leave pixels partly covered, away from any outline. */
  hasNoisyCoverage = false;
  catchesShadows = false;

  constructor(readonly width: number, readonly height: number) {
    [this.spare, ...this.halves] = [0, 1, 2].map(() => createTarget(width, height, { type: FloatType }));
    this.guides = createTarget(width, height, { type: UnsignedIntType, format: RGBAIntegerFormat });
  }

  get samples(): number {
    return this.counts[0] + this.counts[1];
  }

  get uniforms(): Halves {
    return { firstHalf: this.halves[0].texture, secondHalf: this.halves[1].texture, secondShare: this.counts[1] / Math.max(this.samples, 1) };
  }

  /** Takes the spare target as `half` with `added` more samples. */
  commit(half: number, added: number): void {
    [this.halves[half], this.spare] = [this.spare, this.halves[half]];
    this.counts[half] += added;
  }

  clear(): void {
    this.counts = [0, 0];
    this.guideSamples = 0;
  }

  dispose(): void {
    for (const target of [...this.halves, this.spare, this.guides]) target.dispose();
  }
}
