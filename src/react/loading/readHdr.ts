// Radiance files. three's loader blocks the page for 50 ms at 1k, and leaves the missing rows of a file black without a word.

import { DataTexture, DataUtils, HalfFloatType, LinearFilter, LinearSRGBColorSpace, RGBAFormat } from 'three';
import { fitPanorama } from './fitPanorama';

const LONGEST_HEADER = 2 ** 16;
const SLICE_MS = 12;
/** A run holds at most 127 values in two bytes. */
const MOST_PIXELS_A_BYTE = 16;
const CUT_SHORT = 'it is cut short.';
const HALF_ONE = 0x3c00;

/** For each exponent met so far, the half float of each mantissa, scaled as three does. */
const halves: (Uint16Array | undefined)[] = Array.from({ length: 256 });
const halvesOf = (exponent: number) => new Uint16Array(256).map((_, mantissa) => DataUtils.toHalfFloat(Math.min(mantissa * (2 ** (exponent - 128) / 255), 65504)));

/** Reads a row that is coded in runs, one channel after another. Returns where it ends. */
function readRuns(bytes: Uint8Array, at: number, row: Uint8Array): number {
  for (let filled = 0; filled < row.length; ) {
    const code = bytes[at++];
    const count = code > 128 ? code - 128 : code;
    if (!(at + (code > 128 ? 1 : count) <= bytes.length)) throw new Error(CUT_SHORT);
    if (count === 0 || filled + count > row.length) throw new Error('it is damaged.');
    if (code > 128) row.fill(bytes[at++], filled, filled + count);
    else for (let i = 0; i < count; i++) row[filled + i] = bytes[at++];
    filled += count;
  }
  return at;
}

/** The steps lead from one pixel of `row` to the next, and from one channel to the next. */
function convert(row: Uint8Array, pixelStep: number, channelStep: number, target: Uint16Array): void {
  for (let to = 0, from = 0; to < row.length; to += 4, from += pixelStep) {
    const exponent = row[from + 3 * channelStep];
    const table = (halves[exponent] ??= halvesOf(exponent));
    target[to] = table[row[from]];
    target[to + 1] = table[row[from + channelStep]];
    target[to + 2] = table[row[from + 2 * channelStep]];
    target[to + 3] = HALF_ONE;
  }
}

export async function readHdr(file: ArrayBuffer): Promise<DataTexture> {
  const bytes = new Uint8Array(file);
  const size = /\n\s*-Y +(\d+) +\+X +(\d+).*\r?\n/.exec(new TextDecoder('latin1').decode(bytes.subarray(0, LONGEST_HEADER)));
  const [height, width] = [Number(size?.[1]), Number(size?.[2])];
  if (!size || width * height === 0) throw new Error('its header gives no size in the usual orientation.');
  if (width * height > MOST_PIXELS_A_BYTE * bytes.length) throw new Error(CUT_SHORT);
  let at = size.index + size[0].length;
  const hasRuns = width >= 8 && bytes[at] === 2 && bytes[at + 1] === 2 && bytes[at + 2] < 128;
  if (!hasRuns && at + 4 * width * height > bytes.length) throw new Error(CUT_SHORT);

  const data = new Uint16Array(4 * width * height);
  const row = new Uint8Array(4 * width);
  for (let y = 0, since = performance.now(); y < height; y++) {
    const target = data.subarray(y * row.length);
    if (hasRuns) {
      at = readRuns(bytes, at + 4, row);
      convert(row, 1, width, target);
    } else {
      convert(bytes.subarray(at, (at += row.length)), 4, 1, target);
    }
    if (performance.now() - since < SLICE_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    since = performance.now();
  }
  const look = { colorSpace: LinearSRGBColorSpace, minFilter: LinearFilter, magFilter: LinearFilter, flipY: true, needsUpdate: true };
  return fitPanorama(Object.assign(new DataTexture(data, width, height, RGBAFormat, HalfFloatType), look));
}
