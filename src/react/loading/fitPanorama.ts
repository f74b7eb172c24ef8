import { type DataTexture, DataUtils } from 'three';

/** The largest texture of many Android phones, and the most that the tracer keeps of a panorama. */
const MOST_SIDE = 4096;

/** Scales a texture of half floats down to what a phone can hold, by averaging. three scales images, but not arrays. */
export function fitPanorama(texture: DataTexture): DataTexture {
  const { width, height } = texture.image;
  const step = Math.ceil(Math.max(width, height) / MOST_SIDE);
  if (step <= 1) return texture;
  const source = texture.image.data as Uint16Array;
  const channels = source.length / (width * height);
  const [columns, rows] = [Math.ceil(width / step), Math.ceil(height / step)];
  const data = new Uint16Array(columns * rows * channels);
  const floats = Float32Array.from({ length: 2 ** 16 }, (_, bits) => DataUtils.fromHalfFloat(bits));
  for (let row = 0, at = 0; row < rows; row++) {
    const [top, bottom] = [row * step, Math.min((row + 1) * step, height)];
    for (let column = 0; column < columns; column++) {
      const [left, right] = [column * step, Math.min((column + 1) * step, width)];
      for (let channel = 0; channel < channels; channel++) {
        let sum = 0;
        for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) sum += floats[source[(y * width + x) * channels + channel]];
        const mean = sum / ((bottom - top) * (right - left));
        // three would log each value that it has to clamp.
        data[at++] = DataUtils.toHalfFloat(Number.isFinite(mean) ? mean : NaN);
      }
    }
  }
  texture.image = { data, width: columns, height: rows };
  return texture;
}
