import potpack from 'potpack';
import type { Texture } from 'three';
import { borderOf } from './maps';
import { textureSize } from '../textureSize';

/** About 290 MB: room for sixteen 2048-pixel maps and some small ones. */
const MOST_TEXELS = 1.1 * 8192 ** 2;

export interface AtlasEntry {
  texture: Texture;
  /** x, y, width and height in texels, without the border. */
  rectangle: number[];
}

interface Size {
  key: string;
  texture: Texture;
  width: number;
  height: number;
}

/** glTF materials clone a texture for each transform. Clones that upload the same texels share a place. */
function keyOf(texture: Texture): string {
  const { width, height } = textureSize(texture);
  return [texture.source.uuid, width, height, texture.wrapS, texture.wrapT, texture.flipY].join();
}

/** Where each texture lies in one atlas. Textures keep their size, unless together they do not fit; then the largest are halved. */
export class AtlasLayout {
  width = 1;
  height = 1;
  /** Replaced whenever anything moves. */
  entries = new Map<string, AtlasEntry>();

  /** Whether any texture had to be halved. */
  isShrunk = false;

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
    for (this.isShrunk = false; !this.place(sizes, 0) && !this.place(sizes, this.maxSize); this.isShrunk = true) {
      const longest = (size: Size) => Math.max(size.width, size.height);
      const largest = sizes.reduce((a, b) => (longest(b) > longest(a) ? b : a));
      if (longest(largest) === 1) throw new RangeError(`The scene has ${sizes.length} textures, more than this device can hold.`);
      largest.width = Math.ceil(largest.width / 2);
      largest.height = Math.ceil(largest.height / 2);
    }
    return true;
  }

  /** Lays the textures out, if they fit. The packer aims at a square, unless an empty box of `leastWidth` widens it. */
  private place(sizes: Size[], leastWidth: number): boolean {
    const boxes = sizes.map((size) => {
      const border = borderOf(size.texture);
      return { ...size, border, x: 0, y: 0, w: size.width + 2 * border, h: size.height + 2 * border };
    });
    potpack([...boxes, { w: leastWidth, h: 0 }]);
    const width = boxes.reduce((most, { x, w }) => Math.max(most, x + w), 1);
    const height = boxes.reduce((most, { y, h }) => Math.max(most, y + h), 1);
    if (Math.max(width, height) > this.maxSize || width * height > MOST_TEXELS) return false;
    this.width = width;
    this.height = height;
    this.entries = new Map(boxes.map((box) => [box.key, { texture: box.texture, rectangle: [box.x + box.border, box.y + box.border, box.width, box.height] }]));
    return true;
  }
}
