import { toPngUrl } from '../picture';
import { blockDifference, createEasel } from './pair';

let easel: ReturnType<typeof createEasel> | undefined;

export async function drawPair(file: string, size: number, samples: number) {
  const { raster, traced, warnings } = await (await (easel ??= createEasel(size, { samples })))(file);
  const row = size * 4;
  const data = new Uint8Array(2 * row * size).map((_, i) => (Math.floor(i / row) % 2 ? traced : raster).data[Math.floor(i / (2 * row)) * row + (i % row)]);
  return { png: toPngUrl({ width: 2 * size, height: size, data }), warnings, ...blockDifference(raster, traced) };
}
