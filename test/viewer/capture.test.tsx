import { Quad, Sphere } from 'react-path-traced';
import { DataTexture, FloatType } from 'three';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';
import { describe, expect, it } from 'vitest';
import { split } from '../../src/tracer/capture/tiles';
import { bytesAt, hue, mountViewer, SIZE } from '../react/page';

const ball = <Sphere color="red" position={[0, 0.5, 0]} radius={0.8} />;

async function decode(blob: Blob): Promise<ImageData> {
  const image = await createImageBitmap(blob);
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}

const decodeExr = async (blob: Blob) => new EXRLoader().setDataType(FloatType).parse(await blob.arrayBuffer()).data as Float32Array;

describe('W4: toBlob with a size', () => {
  it('is repeatable, has alpha, and leaves the live view alone', async () => {
    const viewer = mountViewer({ children: ball });
    await viewer.finished();
    const live = viewer.canvas().toDataURL();
    viewer.onProgress.mockClear();
    const [first, second] = await Promise.all([viewer.handle.toBlob({ width: 64 }), viewer.handle.toBlob({ width: 64, height: 48 })]);
    expect(await first.bytes()).toEqual(await second.bytes());
    const image = await createImageBitmap(first);
    expect([image.height, hue(bytesAt(image, 0.5, 0.3)), bytesAt(image, 0.5, 0.8)[3]]).toEqual([48, 'red', 0]);
    expect([viewer.canvas().toDataURL(), viewer.onProgress.mock.calls]).toEqual([live, []]);
  });

  it('is the live picture when the size is the same, tone mapping and background included', async () => {
    const { handle } = mountViewer({ exposure: 2, toneMapping: 'agx', background: '#369', children: ball });
    const captured = await decode(await handle.toBlob(SIZE));
    await handle.whenComplete();
    const shown = await decode(await handle.toBlob());
    expect(Math.max(...captured.data.map((value, i) => Math.abs(value - shown.data[i])))).toBeLessThanOrEqual(1);
    expect([...captured.data.subarray(0, 4)]).toEqual([0x33, 0x66, 0x99, 255]);
  });

  it.each([[1600, 12], [16, 1600]])('joins the tiles of %d by %d in their places, undistorted', async (width, height) => {
    const { handle } = mountViewer({ children: ball });
    const small = await decode(await handle.toBlob({ width: 16, height: 12 }));
    const blob = await handle.toBlob({ width, height });
    const middle = await decode(await crop(blob, (width - 16) / 2, (height - 12) / 2));
    const covered = ({ data }: ImageData) => [...data.filter((_, i) => i % 4 === 3)];
    expect(Math.max(...covered(middle).map((alpha, i) => Math.abs(alpha - covered(small)[i])))).toBeLessThan(130);
    expect(Math.max(...covered(middle))).toBe(255);
  });

  it('goes past the texture limit', async () => {
    const viewer = mountViewer({ samples: 1, children: <Quad size={[1e5, 9]} color="red" /> });
    await viewer.finished();
    const width = viewer.three().gl.capabilities.maxTextureSize + 100;
    const { data } = await decode(await viewer.handle.toBlob({ width, height: 1 }));
    expect(data.filter((value, i) => i % 4 === 3 && value === 255)).toHaveLength(width);
  });

  it('stretches a background image over all the tiles', async () => {
    const image = Object.assign(new DataTexture(new Uint8Array([255, 0, 0, 255, 0, 0, 255, 255]), 2, 1), { needsUpdate: true });
    const { handle } = mountViewer({ children: <>{ball}<primitive attach="background" object={image} /></> });
    const picture = await createImageBitmap(await handle.toBlob({ width: 1600, height: 2 }));
    expect([0.05, 0.25, 0.45, 0.55, 0.75, 0.95].map((x) => hue(bytesAt(picture, x)))).toEqual(['red', 'red', 'red', 'blue', 'blue', 'blue']);
  });

  it('gives each tile its own noise', async () => {
    const { handle } = mountViewer({ samples: 1, children: <Quad size={[1e5, 9]} /> });
    const data = await decodeExr(await handle.toBlob({ type: 'image/x-exr', width: 1000, height: 1 }));
    const { start } = split(1000, Infinity).spans[1];
    const repeats = Array.from({ length: 300 }, (_, i) => Math.abs(data[(100 + i) * 4] - data[(start + 100 + i) * 4]) < 1e-3);
    expect(repeats.filter(Boolean).length).toBeLessThan(60);
  });

  it('rejects bad options, and on unmount', async () => {
    const viewer = mountViewer({ samples: 1e6, children: ball });
    await expect(viewer.handle.toBlob({ width: 0.5 })).rejects.toThrow('`width` must be a positive whole number');
    await expect(viewer.handle.toBlob({ type: 'image/gif' })).rejects.toThrow("`type` must be one of 'image/png'");
    await expect(viewer.handle.toBlob({ width: 1e6 })).rejects.toThrow('over the limit');
    await expect(viewer.handle.toBlob({ width: 1e6, height: 1 })).rejects.toThrow('cannot hold');
    const endless = viewer.handle.toBlob({ width: 8 });
    setTimeout(viewer.unmount, 300);
    await expect(endless).rejects.toThrow(/disposed|unmounted/);
  });
});

describe('toBlob', () => {
  it('writes the linear pixels as EXR, and the shown ones as PPM, JPEG and WebP', async () => {
    const viewer = mountViewer({ children: ball });
    const { handle } = viewer;
    const { data } = await viewer.finished();
    expect(await decodeExr(await handle.toBlob({ type: 'image/x-exr' }))).toEqual(data);
    expect(await decodeExr(await handle.toBlob({ type: 'image/x-exr', ...SIZE }))).toEqual(data);

    const ppm = await (await handle.toBlob({ type: 'image/x-portable-pixmap' })).bytes();
    const header = 'P6\n32 24\n255\n';
    const pixel = (x: number, y: number) => [...ppm.subarray(header.length + (y * 32 + x) * 3).subarray(0, 3)];
    expect([new TextDecoder().decode(ppm.subarray(0, header.length)), ppm.length]).toEqual([header, header.length + 32 * 24 * 3]);
    expect([pixel(16, 6), pixel(16, 20)]).toEqual([bytesAt(viewer.canvas(), 0.5, 0.25).slice(0, 3), [255, 255, 255]]);

    const corner = async (type: string) => bytesAt(await createImageBitmap(await handle.toBlob({ type, width: 64 })), 0, 0.99);
    expect([await corner('image/jpeg'), (await corner('image/webp'))[3]]).toEqual([[255, 255, 255, 255], 0]);
  });
});

it.each([1, 768, 769, 1377, 20_000])('tiles cover %d pixels once each, with room for the denoiser', (length) => {
  const { size, spans } = split(length, 4096);
  expect([0, ...spans.map(({ to }) => to)]).toEqual([...spans.map(({ from }) => from), length]);
  for (const { start, from, to } of spans) {
    expect(start).toBeLessThanOrEqual(Math.max(from - 35, 0));
    expect(start + size).toBeGreaterThanOrEqual(Math.min(to + 35, length));
  }
  expect(size).toBeLessThanOrEqual(768);
});

async function crop(blob: Blob, x: number, y: number): Promise<Blob> {
  const canvas = new OffscreenCanvas(16, 12);
  canvas.getContext('2d')!.drawImage(await createImageBitmap(blob), -x, -y);
  return canvas.convertToBlob();
}
