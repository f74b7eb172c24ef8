import potpack from 'potpack';
import type { Texture } from 'three';
import { textureSize } from './maps';

/** Bilinear filtering reaches one texel past a texture's edge. */
export const BORDER = 1;

export interface AtlasEntry {
  texture: Texture;
  /** x, y, width and height in texels, without the border. */
  rectangle: number[];
}

/** glTF materials clone a texture for each transform. Clones that upload the same texels share a place. */
function keyOf(texture: Texture): string {
  const { width, height } = textureSize(texture);
  return [texture.source.uuid, width, height, texture.wrapS, texture.wrapT, texture.flipY].join();
}

/** Where each texture lies in one atlas. Textures keep their size, unless together they pass `maxSize`; then the largest are halved. */
export class AtlasLayout {
  width = 1;
  height = 1;
  /** Replaced whenever anything moves. */
  entries = new Map<string, AtlasEntry>();

  constructor(private readonly maxSize: number) {}

  rectangleOf(texture: Texture): number[] {
    return this.entries.get(keyOf(texture))!.rectangle;
  }

  /** Returns whether the layout changed. */
  update(textures: Texture[]): boolean {
    const wanted = new Map(textures.map((texture) => [keyOf(texture), texture]));
    if (wanted.size === this.entries.size && [...wanted.keys()].every((key) => this.entries.has(key))) {
      for (const [key, texture] of wanted) this.entries.get(key)!.texture = texture;
      return false;
    }

    const sizes = [...wanted].map(([key, texture]) => ({ key, texture, ...textureSize(texture) }));
    for (;;) {
      const boxes = sizes.map((size) => ({ ...size, x: 0, y: 0, w: size.width + 2 * BORDER, h: size.height + 2 * BORDER }));
      const { w, h } = potpack(boxes);
      if (Math.max(w, h) <= this.maxSize) {
        this.width = Math.max(w, 1);
        this.height = Math.max(h, 1);
        this.entries = new Map(boxes.map(({ key, texture, x, y, width, height }) => [key, { texture, rectangle: [x + BORDER, y + BORDER, width, height] }]));
        return true;
      }
      const longest = (size: (typeof sizes)[number]) => Math.max(size.width, size.height);
      const largest = sizes.reduce((a, b) => (longest(b) > longest(a) ? b : a));
      if (longest(largest) === 1) throw new RangeError(`The scene has ${sizes.length} textures, more than this device can hold.`);
      largest.width = Math.ceil(largest.width / 2);
      largest.height = Math.ceil(largest.height / 2);
    }
  }
}
