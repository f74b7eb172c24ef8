/** As `readPixels()` gives it: linear premultiplied RGBA, bottom row first. */
export interface Picture {
  width: number;
  height: number;
  data: Float32Array;
}

/** As a canvas or `ImageData` holds it: sRGB bytes, top row first. */
export interface BytePicture {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

const toSrgb = (linear: number) => (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);

/** Over black and without tone mapping. A pixel that is not finite shows in magenta. */
function toBytes({ width, height, data }: Picture): Uint8ClampedArray {
  const bytes = new Uint8ClampedArray(width * height * 4);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const from = (y * width + x) * 4;
      const rgb = [...data.subarray(from, from + 3)];
      const shown = rgb.every(Number.isFinite) ? rgb.map((value) => 255 * toSrgb(value)) : [255, 0, 255];
      bytes.set([...shown, 255], ((height - 1 - y) * width + x) * 4);
    }
  }
  return bytes;
}

/** The picture as the data URL of a PNG. */
export function toPngUrl({ width, height, data }: Picture | BytePicture): string {
  const bytes = data instanceof Float32Array ? toBytes({ width, height, data }) : data;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')!.putImageData(new ImageData(new Uint8ClampedArray(bytes), width, height), 0, 0);
  return canvas.toDataURL('image/png');
}
