import { Color, DataUtils, HalfFloatType, SRGBColorSpace, type Texture, type TypedArray } from 'three';
import { textureSize } from '../../textureSize';
import type { Steps } from '../../steps';

/** A texture's red channel as a shader would read it. Row 0 is at v = 0. */
export interface Heights {
  width: number;
  height: number;
  at(x: number, y: number): number;
}

/** A texture that has not loaded yet reads as black. */
const BLACK: Heights = { width: 1, height: 1, at: () => 0 };
const PIXELS_A_STRIP = 2 ** 18;

/** Reading an image is slow, and an animated pose asks in every frame. */
const redsBySource = new WeakMap<object, { version: number; reds: Uint8Array | null }>();

function* drawReds(image: CanvasImageSource, width: number, height: number): Steps<Uint8Array | null> {
  const rows = Math.min(Math.ceil(PIXELS_A_STRIP / width), height);
  const reds = new Uint8Array(width * height);
  try {
    const context = new OffscreenCanvas(width, rows).getContext('2d', { willReadFrequently: true })!;
    context.globalCompositeOperation = 'copy';
    for (let top = 0; top < height; top += rows) {
      context.drawImage(image, 0, -top, width, height);
      const { data } = context.getImageData(0, 0, width, Math.min(rows, height - top));
      for (let i = 0; i < data.length; i += 4) reds[top * width + (i >> 2)] = data[i];
      yield;
    }
    return reds;
  } catch {
    // The image is from another origin, or is nothing that a canvas can draw.
    return null;
  }
}

function* pixelsOf({ image, source }: Texture, width: number, height: number): Steps<TypedArray | null> {
  const { data } = image as { data?: TypedArray | null };
  if (data !== undefined) return data;
  const { version } = source;
  if (redsBySource.get(source)?.version !== version) redsBySource.set(source, { version, reds: yield* drawReds(image as CanvasImageSource, width, height) });
  return redsBySource.get(source)!.reds;
}

function decoderOf({ type, colorSpace }: Texture, pixels: TypedArray): (stored: number) => number {
  if (pixels instanceof Uint16Array) return type === HalfFloatType ? DataUtils.fromHalfFloat : (stored) => stored / 65535;
  if (pixels.BYTES_PER_ELEMENT > 1) return (stored) => stored;
  if (colorSpace !== SRGBColorSpace) return (stored) => stored / 255;
  const color = new Color();
  return (stored) => color.setScalar(stored / 255).convertSRGBToLinear().r;
}

/** Null where the pixels are only on the GPU, or the page may not read them. */
export function* readHeights(texture: Texture): Steps<Heights | null> {
  if (texture.isRenderTargetTexture || 'isCompressedTexture' in texture) return null;
  const { width, height } = textureSize(texture);
  if (width * height === 0) return BLACK;
  const pixels = yield* pixelsOf(texture, width, height);
  if (!pixels) return null;
  const channels = Math.floor(pixels.length / (width * height));
  const flipped = texture.flipY && !(texture.image instanceof ImageBitmap);
  const decode = decoderOf(texture, pixels);
  return { width, height, at: (x, y) => decode(pixels[((flipped ? height - 1 - y : y) * width + x) * channels]) };
}
