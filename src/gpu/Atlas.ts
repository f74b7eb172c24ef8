import { HalfFloatType, LinearFilter, type RenderTargetOptions, SRGBColorSpace, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import type { AtlasEntry, AtlasLayout } from '../scene/materials/AtlasLayout';
import { type AtlasName, borderOf, isSrgb } from '../scene/materials/maps';
import { textureSize } from '../scene/textureSize';
import copyMap from '../shaders/passes/copyMap.glsl';
import { Pass } from './Pass';
import { createTarget } from './targets';

const FORMATS: Record<AtlasName, RenderTargetOptions> = { colorAtlas: { colorSpace: SRGBColorSpace }, dataAtlas: {}, floatAtlas: { type: HalfFloatType } };

/** Many textures in one, so that any number of them needs one sampler. three uploads each; a pass copies it in. */
export class Atlas {
  readonly target: WebGLRenderTarget;
  private copy: Pass | null = null;
  private readonly copied = new WeakMap<AtlasEntry, string>();

  constructor(private readonly renderer: WebGLRenderer, name: AtlasName) {
    this.target = createTarget(1, 1, { ...FORMATS[name], minFilter: LinearFilter, magFilter: LinearFilter });
  }

  update({ width, height, entries }: AtlasLayout): void {
    this.target.setSize(width, height);
    for (const entry of entries.values()) {
      const { texture, rectangle } = entry;
      const version = `${texture.id} ${texture.version} ${texture.source.version}`;
      if (this.copied.get(entry) === version) continue;
      this.copied.set(entry, version);
      const [x, y, w, h] = rectangle;
      const border = borderOf(texture);
      this.copy ??= new Pass(this.renderer, copyMap);
      this.copy.draw(
        this.target,
        { source: texture, rectangle, taps: Math.ceil(textureSize(texture).width / w), decodes: 'isVideoTexture' in texture && isSrgb(texture) },
        [x - border, y - border, w + 2 * border, h + 2 * border],
      );
    }
  }

  dispose(): void {
    this.target.dispose();
    this.copy?.dispose();
  }
}
