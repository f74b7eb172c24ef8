import type { Picture } from './picture';

/** Bias compares a grid of this many blocks each way, so pictures of different sizes can be compared. */
const GRID = 8;

/** Roughly what a screen shows, so that one bright pixel cannot outweigh the picture. */
export const display = (linear: number) => (linear / (1 + linear)) ** (1 / 2.2);

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
export const mean = (values: number[]) => sum(values) / values.length;

/** Red, green and blue of each pixel in turn. A broken pixel must not pass for a good score. */
function channels({ data }: Picture): Float32Array {
  const broken = data.findIndex((value) => !(value >= 0 && value < Infinity));
  if (broken >= 0) throw new RangeError(`Pixel ${broken >> 2} holds ${data[broken]}.`);
  return data.filter((_, i) => i % 4 < 3);
}

/** The variance of one run as displayed, from two runs with different seeds. */
export function noise(a: Picture, b: Picture): number {
  const [first, second] = [channels(a), channels(b)];
  return first.reduce((total, value, i) => total + (display(value) - display(second[i])) ** 2, 0) / first.length / 2;
}

function blockMeans(picture: Picture): number[] {
  const { width, height } = picture;
  if (width % GRID || height % GRID) throw new RangeError(`${width} x ${height} pixels do not cut into ${GRID} x ${GRID} blocks.`);
  const means = new Array<number>(GRID * GRID * 3).fill(0);
  channels(picture).forEach((value, i) => {
    const pixel = Math.floor(i / 3);
    const column = Math.floor(((pixel % width) * GRID) / width);
    const row = Math.floor((Math.floor(pixel / width) * GRID) / height);
    means[(row * GRID + column) * 3 + (i % 3)] += (value * GRID * GRID) / (width * height);
  });
  return means;
}

/** The summed absolute difference of linear block means, as a share of the summed reference. */
export function bias(picture: Picture, reference: Picture): number {
  const expected = blockMeans(reference);
  return sum(blockMeans(picture).map((block, i) => Math.abs(block - expected[i]))) / sum(expected);
}
