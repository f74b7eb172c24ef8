import type { DataTexture } from 'three';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { fitPanorama } from './fitPanorama';

const LONGEST_HEADER = 2 ** 16;

/** Whether the file holds every row that it promises. Any other fault is left to the loader. */
function isWhole(bytes: Uint8Array): boolean {
  const size = /-Y +(\d+) +\+X +(\d+).*\n/.exec(new TextDecoder('latin1').decode(bytes.subarray(0, LONGEST_HEADER)));
  if (!size) return true;
  const [height, width] = [Number(size[1]), Number(size[2])];
  let at = size.index + size[0].length;
  const hasRuns = width >= 8 && bytes[at] === 2 && bytes[at + 1] === 2 && bytes[at + 2] < 128;
  if (!hasRuns) return at + 4 * width * height <= bytes.length;
  for (let row = 0; row < height; row++) {
    at += 4;
    for (let filled = 0; filled < 4 * width; ) {
      if (at >= bytes.length) return false;
      const code = bytes[at];
      filled += code > 128 ? code - 128 : code;
      at += code > 128 ? 2 : 1 + code;
    }
  }
  return at <= bytes.length;
}

/** three's loader leaves the missing rows of a file black, and says nothing. */
export function readHdr(file: ArrayBuffer): DataTexture {
  if (!isWhole(new Uint8Array(file))) throw new Error('it is cut short.');
  return fitPanorama(new HDRLoader().createDataTexture(file));
}
