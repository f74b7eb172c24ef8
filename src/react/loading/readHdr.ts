import type { DataTexture } from 'three';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { fitPanorama } from './fitPanorama';

/** three's loader leaves the missing rows of a short file black without a word. Zeros after the end, more than any run holds, make it fail there. */
const ZEROS = 257;

export function readHdr(file: ArrayBuffer): DataTexture {
  const padded = new Uint8Array(file.byteLength + ZEROS);
  padded.set(new Uint8Array(file));
  try {
    const texture = new HDRLoader().createDataTexture(padded.buffer);
    const { data, width, height } = texture.image;
    // A file without runs comes back at the length that it had.
    const surplus = data!.length - 4 * width * height;
    if (surplus !== 0 && surplus < ZEROS) throw new RangeError('It has too few pixels.');
    texture.image.data = data!.subarray(0, 4 * width * height);
    return fitPanorama(texture);
  } catch (cause) {
    throw new Error('it is cut short or damaged, or not in the usual orientation.', { cause });
  }
}
