import { FloatType, RGBAIntegerFormat, type Texture, UnsignedIntType, type WebGLRenderTarget } from 'three';
import { createTarget } from './targets';
import { Tiles } from './Tiles';

/** The uniforms of passes/halves.glsl, and one of the denoiser's. */
export type Halves = Record<'firstHalf' | 'secondHalf' | 'isEnlarged' | keyof Tiles['uniforms'], unknown>;

/** The samples so far, as two running means. A batch is drawn into a third target, which takes a half's place only when whole. */
export class Film {
  readonly halves: WebGLRenderTarget[];
  spare: WebGLRenderTarget;
  readonly tiles: Tiles;
  /** Changes whenever the samples do. */
  version = 0;
  guides: WebGLRenderTarget;
  /** The guides before those, until the next are drawn over them. */
  spareGuides: WebGLRenderTarget;
  /** How many samples the guides were made from. */
  guideSamples = 0;
  private spareGuideSamples = 0;
  /** Whether shadows or glass leave pixels partly covered, away from any outline. */
  hasNoisyCoverage = false;
  catchesShadows = false;
  contentDistance = 1;
  /** Whether it will be enlarged, so that the denoiser must not soften its outlines. */
  isEnlarged = false;

  constructor(readonly width: number, readonly height: number) {
    [this.spare, ...this.halves] = [0, 1, 2].map(() => createTarget(width, height, { type: FloatType }));
    [this.guides, this.spareGuides] = [0, 1].map(() => createTarget(width, height, { type: UnsignedIntType, format: RGBAIntegerFormat }));
    this.tiles = new Tiles(width, height);
  }

  /** The most that any pixel has. */
  get samples(): number {
    return this.tiles.mostSamples;
  }

  /** Guides of the same samples as the picture, if the film still has them, or else the latest. */
  get matchedGuides(): WebGLRenderTarget {
    return this.spareGuideSamples === this.samples ? this.spareGuides : this.guides;
  }

  get uniforms(): Halves {
    return { firstHalf: this.halves[0].texture, secondHalf: this.halves[1].texture, isEnlarged: this.isEnlarged, ...this.tiles.uniforms };
  }

  /** Those of passes/runningMean.glsl, for adding to `half`. */
  uniformsToAdd(half: number) {
    return { previous: this.halves[half].texture, previousCount: this.tiles.counts[half], ...this.tiles.uniforms };
  }

  /** Those of passes/guides.glsl, for drawing the spare guides. */
  uniformsToGuide(earlierCount: number, plain: Texture, mostCount = 0) {
    return { earlierGuides: this.guides.texture, earlierCount, mostCount, plain };
  }

  /** Takes the spare target as `half`, with `added` more samples in the live tiles. */
  commit(half: number, added: number): void {
    [this.halves[half], this.spare] = [this.spare, this.halves[half]];
    this.tiles.counts[half] += added;
    this.version++;
  }

  /** Takes the spare guides, which now have this many samples. */
  commitGuides(samples: number): void {
    [this.guides, this.spareGuides] = [this.spareGuides, this.guides];
    [this.guideSamples, this.spareGuideSamples] = [samples, this.guideSamples];
  }

  clear(): void {
    this.tiles.clear();
    this.guideSamples = this.spareGuideSamples = 0;
    this.version++;
  }

  dispose(): void {
    for (const owner of [...this.halves, this.spare, this.guides, this.spareGuides, this.tiles.texture]) owner.dispose();
  }
}
