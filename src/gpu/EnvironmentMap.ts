import { FloatType, HalfFloatType, LinearFilter, MathUtils, RepeatWrapping, type Texture, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import type { EnvironmentSurvey } from '../scene/lights/environmentTable';
import { textureSize } from '../scene/materials/maps';
import { Snapshot } from '../scene/Snapshot';
import copyEnvironment from '../shaders/passes/copyEnvironment.glsl';
import surveyEnvironment from '../shaders/passes/surveyEnvironment.glsl';
import { createTarget, Pass } from './Pass';
import { readTargetNow } from './readTarget';

/** A map this wide takes 64 MB. */
const MOST_WIDTH = 4096;
const MOST_SURVEY_LEVELS = 10;
const LARGEST_HALF = 65504;

/** By how much a texture must be dimmed to fit in half floats. */
function excessOf({ image }: Texture): number {
  const { data } = image as { data?: unknown };
  let peak = LARGEST_HALF;
  if (data instanceof Float32Array) for (const value of data) if (value > peak && value < Infinity) peak = value;
  return MathUtils.ceilPowerOfTwo(peak / LARGEST_HALF);
}

/** An environment or background as an equirectangular map of half floats, which every device can filter. */
export class EnvironmentMap {
  target: WebGLRenderTarget | null = null;
  /** What the map's texels must be multiplied by. */
  scale = 1;
  private surveyed: EnvironmentSurvey | null = null;
  private readonly snapshot = new Snapshot();

  constructor(private readonly renderer: WebGLRenderer) {}

  /** Returns whether the map changed. */
  update(source: Texture | null): boolean {
    this.snapshot.value(source).number(source?.version ?? 0).number(source?.pmremVersion ?? 0);
    if (!this.snapshot.changed()) return false;
    this.dispose();
    if (!source) return true;

    const isCube = 'isCubeTexture' in source;
    const size = textureSize(source);
    const [fullWidth, fullHeight] = isCube ? [4 * size.width, 2 * size.width] : [size.width, size.height];
    const taps = Math.ceil(Math.max(fullWidth, fullHeight) / Math.min(MOST_WIDTH, this.renderer.capabilities.maxTextureSize));
    const [width, height] = [Math.ceil(fullWidth / taps), Math.ceil(fullHeight / taps)];
    this.scale = excessOf(source);
    this.target = createTarget(width, height, { type: HalfFloatType, minFilter: LinearFilter, magFilter: LinearFilter, wrapS: RepeatWrapping });
    const copy = new Pass(this.renderer, copyEnvironment, isCube ? { FROM_CUBE: 1 } : {});
    copy.draw(this.target, { source, size: [width, height], taps, scale: 1 / this.scale, mirror: source.isRenderTargetTexture ? 1 : -1 });
    copy.dispose();
    return true;
  }

  /** The same object until the map changes. */
  survey(): EnvironmentSurvey | null {
    if (this.surveyed || !this.target) return this.surveyed;
    const { width, height, texture } = this.target;
    const levels = MathUtils.clamp(Math.ceil(Math.log2(Math.max(width, height))), 3, MOST_SURVEY_LEVELS);
    const side = 2 ** levels;
    const target = createTarget(side / 2, side / 2, { type: FloatType });
    const pass = new Pass(this.renderer, surveyEnvironment);
    pass.draw(target, { source: texture, side, taps: [width, height].map((texels) => Math.ceil((2 * texels) / side)) });
    this.surveyed = { levels, quarters: readTargetNow(this.renderer, target) };
    pass.dispose();
    target.dispose();
    return this.surveyed;
  }

  dispose(): void {
    this.target?.dispose();
    this.target = this.surveyed = null;
  }
}
