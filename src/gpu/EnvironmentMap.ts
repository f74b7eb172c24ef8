import { HalfFloatType, LinearFilter, MathUtils, RepeatWrapping, type Texture, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import { type EnvironmentTable, environmentTableOf } from '../scene/lights/environmentTable';
import { textureSize } from '../scene/textureSize';
import { Snapshot } from '../scene/Snapshot';
import blurEnvironment from '../shaders/passes/blurEnvironment.glsl';
import copyEnvironment from '../shaders/passes/copyEnvironment.glsl';
import { Passes } from './Passes';
import { createTarget } from './targets';
import { EVEN_WEIGHTS, Surveyor } from './Surveyor';

/** A map this wide takes 64 MB. */
const MOST_WIDTH = 4096;
const MOST_SURVEY_LEVELS = 10;
/** A smaller map is read at once, so that editing a sky never interrupts tracing. */
const LEAST_LEVELS_TO_AWAIT = 9;
const LARGEST_HALF = 65504;
const BLUR_TAPS = 192;
const FINGERPRINT_LEVELS = 7;
/** Unequal, so that a change of hue shows. */
const FINGERPRINT_WEIGHTS = [1, Math.SQRT2, Math.E];

/** By how much a texture must be dimmed to fit in half floats. */
function excessOf({ image }: Texture): number {
  const { data } = image as { data?: unknown };
  let peak = LARGEST_HALF;
  if (data instanceof Float32Array) for (const value of data) if (value > peak && value < Infinity) peak = value;
  return MathUtils.ceilPowerOfTwo(peak / LARGEST_HALF);
}

const createMap = (width: number, height: number) =>
  createTarget(width, height, { type: HalfFloatType, minFilter: LinearFilter, magFilter: LinearFilter, wrapS: RepeatWrapping });

/** An environment or background as an equirectangular map of half floats, which every device can filter. */
export class EnvironmentMap {
  target: WebGLRenderTarget | null = null;
  /** What the map's texels must be multiplied by. */
  scale = 1;
  private surveyed: EnvironmentTable | 'awaited' | null = null;
  private readBack: Float32Array | null = null;
  private source: Texture | null = null;
  /** A map that is drawn to, or updated in place, may change in every frame, and then a survey that took frames would never be current. */
  private isNew = false;
  private readonly passes: Passes;
  private readonly surveyor: Surveyor;
  private readonly identity = new Snapshot();
  private readonly captures = new Snapshot();
  private readonly fingerprint = new Snapshot();

  constructor(private readonly renderer: WebGLRenderer) {
    this.passes = new Passes(renderer);
    this.surveyor = new Surveyor(renderer);
  }

  /** `blur` is a Gaussian's deviation in radians. Returns whether the map changed. */
  update(source: Texture | null, blur = 0): boolean {
    const replaced = this.identity.value(source).number(source?.version ?? 0).number(blur).changed();
    const recaptured = this.captures.number(source?.pmremVersion ?? 0).changed();
    if (!replaced && !recaptured) return false;
    const previous = this.target;
    this.target = source && this.resample(source, blur);
    // drei captures its light formers again whenever their parent renders, mostly to the same picture.
    const differs = !source?.isRenderTargetTexture || this.fingerprint.array(this.surveyor.measure(this.target!.texture, FINGERPRINT_LEVELS, FINGERPRINT_WEIGHTS)).changed();
    if (!replaced && !differs) {
      this.target?.dispose();
      this.target = previous;
      return false;
    }
    previous?.dispose();
    this.surveyed = this.readBack = null;
    this.isNew = source !== this.source && !source?.isRenderTargetTexture;
    this.source = source;
    return true;
  }

  /** The same object until the map changes. An awaited one takes a while to work out, so `meanwhile` is first asked to give the GPU other work. */
  survey(meanwhile: () => void): EnvironmentTable | 'awaited' | null {
    const { target, surveyor } = this;
    if (!target || (this.surveyed && !this.readBack)) return this.surveyed;
    const levels = MathUtils.clamp(Math.ceil(Math.log2(Math.max(target.width, target.height))), 3, MOST_SURVEY_LEVELS);
    if (this.readBack) {
      meanwhile();
      this.renderer.getContext().flush();
      this.surveyed = environmentTableOf(levels, this.readBack);
      this.readBack = null;
      return this.surveyed;
    }
    if (!this.isNew || levels < LEAST_LEVELS_TO_AWAIT) return (this.surveyed = environmentTableOf(levels, surveyor.measure(target.texture, levels, EVEN_WEIGHTS)));
    void surveyor.measureLater(target.texture, levels, EVEN_WEIGHTS).then((quarters) => {
      if (this.target === target) this.readBack = quarters;
    });
    return (this.surveyed = 'awaited');
  }

  dispose(): void {
    this.target?.dispose();
    this.surveyor.dispose();
    this.passes.dispose();
  }

  private resample(source: Texture, blur: number): WebGLRenderTarget {
    const isCube = 'isCubeTexture' in source;
    const size = textureSize(source);
    const [fullWidth, fullHeight] = isCube ? [4 * size.width, 2 * size.width] : [size.width, size.height];
    // Two texels for each deviation are all the detail that a blur leaves.
    const widest = Math.min(MOST_WIDTH, this.renderer.capabilities.maxTextureSize, Math.max((4 * Math.PI) / blur, 64));
    const taps = Math.ceil(Math.max(fullWidth, fullHeight) / widest);
    const [width, height] = [Math.ceil(fullWidth / taps), Math.ceil(fullHeight / taps)];
    this.scale = excessOf(source);
    const map = createMap(width, height);
    const mirror = source.isRenderTargetTexture ? 1 : -1;
    this.passes.get(copyEnvironment, isCube ? { FROM_CUBE: 1 } : {}).draw(map, { source, size: [width, height], taps, scale: 1 / this.scale, mirror });
    if (blur === 0) return map;

    // Finer than its source, so that bilinear filtering shows no creases.
    const blurredWidth = Math.max(width, 512);
    const blurred = createMap(blurredWidth, blurredWidth >> 1);
    this.passes.get(blurEnvironment).draw(blurred, { source: map.texture, size: [blurred.width, blurred.height], sigma: blur, taps: BLUR_TAPS });
    map.dispose();
    return blurred;
  }
}
