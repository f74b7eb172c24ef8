import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { expect, it } from 'vitest';
import { readHdr } from '../../src/react/loading/readHdr';
import { Random } from '../support/random';

function randomFile(random: Random, hasRuns: boolean): Uint8Array<ArrayBuffer> {
  const [width, height] = [8 + random.below(300), 1 + random.below(4)];
  const noise = (count: number) => Array.from({ length: count }, () => 3 + random.below(253));
  const bytes = [...new TextEncoder().encode(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`)];
  for (let row = 0; row < height; row++) {
    bytes.push(...(hasRuns ? [2, 2, width >> 8, width & 255] : noise(4 * width)));
    for (let filled = 0; hasRuns && filled < 4 * width; ) {
      const count = Math.min(1 + random.below(127), width - (filled % width));
      bytes.push(...random.pick([[128 + count, ...noise(1)], [count, ...noise(count)]]));
      filled += count;
    }
  }
  return new Uint8Array(bytes);
}

it.each([true, false])("reads what three's loader does, and refuses a file that is cut short (runs: %s)", (hasRuns) => {
  const random = new Random(4);
  for (let trial = 0; trial < 20; trial++) {
    const { buffer } = randomFile(random, hasRuns);
    const { image, flipY, type, colorSpace, magFilter } = new HDRLoader().createDataTexture(buffer);
    expect(readHdr(buffer)).toMatchObject({ image: { data: image.data, width: image.width, height: image.height }, flipY, type, colorSpace, magFilter });
    // One run holds at most 128 bytes.
    expect(() => readHdr(buffer.slice(0, -1 - (hasRuns ? 128 : 0) - random.below(8)))).toThrow('cut short');
  }
});
