import {
  CanvasTexture, CompressedTexture, DataTexture, DirectionalLight, FloatType, LinearFilter, MeshBasicMaterial, RepeatWrapping, RGB_S3TC_DXT1_Format, RGBAFormat, SRGBColorSpace,
  Texture, Vector2, VideoFrameTexture,
} from 'three';
import { describe, expect, it } from 'vitest';
import { byteTexture, cameraAbove, floor, matte, placed, sceneOf } from '../support/props';
import { rasterPixels } from '../support/renderers';
import { channel, largestDifference, meanDifference } from '../support/statistics';
import { sharedTracer } from '../support/tracing';

const SIZE = 64;
const { renderer, trace } = sharedTracer(SIZE);
const camera = cameraAbove(1, 1);
const quad = (map: Texture, size = 1) => floor(new MeshBasicMaterial({ map }), size);

function painted(color: string, canvas = new OffscreenCanvas(4, 4)) {
  Object.assign(canvas.getContext('2d')!, { fillStyle: color }).fillRect(0, 0, canvas.width, canvas.height);
  return canvas;
}

const GREY_128 = 0.2159;

describe('shows, and follows changes of', () => {
  async function expectColors(texture: Texture, first: number[], change: () => unknown, second: number[]) {
    const scene = sceneOf(quad(texture));
    texture.needsUpdate = true;
    expect(largestDifference((await trace(scene, camera, { samples: 1 })).subarray(0, 3), first)).toBeLessThan(3e-3);
    await change();
    texture.needsUpdate = true;
    expect(largestDifference((await trace(scene, camera, { samples: 1 })).subarray(0, 3), second)).toBeLessThan(3e-3);
  }
  const srgb = <T extends Texture>(texture: T) => Object.assign(texture, { colorSpace: SRGBColorSpace });

  it('a canvas', async () => {
    const canvas = painted('#ff8000');
    await expectColors(srgb(new CanvasTexture(canvas)), [1, GREY_128, 0], () => painted('#0080ff', canvas), [0, GREY_128, 1]);
  });

  it('an image', async () => {
    const texture = srgb(new Texture(painted('#ff8000').transferToImageBitmap()));
    await expectColors(texture, [1, GREY_128, 0], () => (texture.image = painted('#0080ff').transferToImageBitmap()), [0, GREY_128, 1]);
  });

  it('a video', async () => {
    const frames = ['#ff8000', '#0080ff'].map((color) => new VideoFrame(painted(color), { timestamp: 0 }));
    const texture = srgb(new VideoFrameTexture());
    texture.setFrame(frames[0]);
    await expectColors(texture, [1, GREY_128, 0], () => texture.setFrame(frames[1]), [0, GREY_128, 1]);
    for (const frame of frames) frame.close();
  });

  it('float data, dark and bright', async () => {
    const data = new Float32Array([0.001, 0.5, 1, 1]);
    const glow = new DataTexture(data, 1, 1, RGBAFormat, FloatType);
    await expectColors(glow, [0.001, 0.5, 1], () => data.set([40, 0, 2]), [40, 0, 2]);
  });

  it('a compressed texture', async () => {
    // One DXT1 block whose texels all take its first colour, in 5:6:5 bits.
    const block = new Uint16Array([0xf800, 0, 0, 0]);
    const texture = new CompressedTexture([{ data: new Uint8Array(block.buffer), width: 4, height: 4 }], 4, 4, RGB_S3TC_DXT1_Format);
    texture.minFilter = LinearFilter;
    await expectColors(texture, [1, 0, 0], () => block.set([0x07e0]), [0, 1, 0]);
  });
});

it('gets no noisier beside a large emitter whose map is nearly all black', async () => {
  const panel = placed(floor(Object.assign(matte(0, 5), { emissiveMap: byteTexture(64, (x, y) => [x + y === 0 ? 255 : 0, 0, 0]) }), 4), [2.1, 0, 2], [0, Math.PI / 2, 0]);
  const scene = sceneOf(floor(matte(1)), panel, placed(new DirectionalLight(0xffffff, Math.PI), [0, 0, 1]));
  const greens = channel(await trace(scene, camera, { samples: 1, bounces: 1 }), 1);
  expect(greens.filter((green) => green === 0).length).toBeLessThan(0.01 * greens.length);
});

it('M4: keeps a checker repeating beside a clamped, turned label, and the label as sharp as its source', async () => {
  const canvas = painted('white', new OffscreenCanvas(2048, 512));
  const pen = Object.assign(canvas.getContext('2d')!, { fillStyle: 'black' });
  for (let x = 0; x < 2048; x += 2) pen.fillRect(x, 0, 1, 512);
  const label = Object.assign(new CanvasTexture(canvas), { rotation: Math.PI / 2, center: new Vector2(0.5, 0.5) });
  const checker = Object.assign(byteTexture(2, (x, y) => [255 * ((x + y) % 2), 0, 0]), { wrapS: RepeatWrapping, wrapT: RepeatWrapping, repeat: new Vector2(8, 8) });
  // Eight pixels for each of the label's one-texel lines.
  const scene = sceneOf(quad(label, (8 * 2048) / SIZE), placed(quad(checker, 0.5), [0.25, 0.25, 0.1]));
  const pixels = await trace(scene, camera, { samples: 16 });
  expect(meanDifference(pixels, rasterPixels(renderer, scene, camera))).toBeLessThan(0.005);
  const column = Array.from({ length: SIZE }, (_, y) => pixels[4 * y * SIZE]);
  expect(Math.max(...column) - Math.min(...column)).toBeGreaterThan(0.85);
});
