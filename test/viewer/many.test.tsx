import type { ReactNode } from 'react';
import { Quad, Sphere } from 'react-path-traced';
import { CanvasTexture } from 'three';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { PathTracer } from '../../src/core';
import { bytesOf, type Demand, divide, FULL_SHARE } from '../../src/viewer/memoryBudget';
import { at, bytesAt, frames, hue, mountViewer, muteConsole, SIZE } from '../react/page';
import { press } from './browser';

const inRow = (viewer: ReactNode) => <div style={{ float: 'left' }}>{viewer}</div>;

function beAPhone(): void {
  const real = matchMedia.bind(window);
  const spy = vi.spyOn(window, 'matchMedia').mockImplementation((query) => real(query === '(pointer: coarse)' ? 'all' : query));
  onTestFinished(() => spy.mockRestore());
}

describe('R3: thirty viewers on screen', () => {
  it('all get a picture, at an even pace, with one context and one compile', async () => {
    const shaderSource = vi.spyOn(WebGL2RenderingContext.prototype, 'shaderSource');
    onTestFinished(() => shaderSource.mockRestore());
    const viewers = Array.from({ length: 30 }, () => mountViewer({ samples: Infinity, bounces: 1, children: <Sphere color="red" /> }, inRow));
    const counts = () => viewers.map(({ handle }) => handle.status.samples);
    await expect.poll(() => Math.min(...counts())).toBeGreaterThan(0);
    // A slice grows fourfold at most, so this is within a turn or two.
    expect(Math.max(...counts())).toBeLessThan(25 * Math.min(...counts()));
    await expect.poll(() => viewers.map((viewer) => hue(bytesAt(viewer.canvas())))).toEqual(Array(30).fill('red'));
    expect(new Set(shaderSource.mock.contexts).size).toBe(1);
    expect(shaderSource.mock.calls.filter(([, source]) => source.includes('passes/trace.glsl'))).toHaveLength(1);
  });
});

describe('viewers that are all busy', () => {
  const endless = (color: string) => ({ samples: Infinity, bounces: 1, children: <Sphere color={color} /> });

  it('give way to the one in use, without stopping', async () => {
    const viewers = Array.from({ length: 3 }, () => mountViewer(endless('red'), inRow));
    await expect.poll(() => viewers.every(({ handle }) => handle.status.samples > 0)).toBe(true);
    const advance = vi.spyOn(PathTracer.prototype, 'advance');
    onTestFinished(() => advance.mockRestore());
    async function turnsIn24Frames() {
      await frames(2);
      advance.mockClear();
      await frames(24);
      return viewers.map((viewer) => advance.mock.calls.filter(([, camera]) => camera === viewer.three().camera).length);
    }

    expect(await turnsIn24Frames()).toEqual([8, 8, 8]);
    const release = await press(viewers[1].canvas());
    expect(await turnsIn24Frames()).toEqual([3, 24, 3]);
    await release();
    expect(await turnsIn24Frames()).toEqual([8, 8, 8]);
  });

  it('R8: keep their pixels on their elements while a box scrolls', async () => {
    const box = document.body.appendChild(document.createElement('div'));
    onTestFinished(() => box.remove());
    box.style.cssText = `position: fixed; top: 0; overflow: auto; width: 100px; height: ${SIZE.height}px`;
    const viewers = ['red', 'blue'].map((color) => mountViewer({ ...endless(color), loading: 'eager' }));
    box.append(...viewers.map(({ container }) => container));
    await expect.poll(() => viewers.map((viewer) => viewer.canvas() && hue(bytesAt(viewer.canvas())))).toEqual(['red', 'blue']);

    for (const index of [1, 0, 1, 0]) {
      // Within the task that scrolls, so no frame of ours has had the chance to catch up.
      box.scrollTop = index * SIZE.height;
      const { x, y } = box.getBoundingClientRect();
      const seen = document.elementFromPoint(x + SIZE.width / 2, y + SIZE.height / 2) as HTMLCanvasElement;
      expect([seen, hue(bytesAt(seen))]).toEqual([viewers[index].canvas(), index ? 'blue' : 'red']);
      const { samples } = viewers[index].handle.status;
      await expect.poll(() => viewers[index].handle.status.samples).toBeGreaterThan(samples);
    }
  });
});

describe('B5: the memory budget', () => {
  const PHONE = 150e6;
  const heavy: Demand = { pixels: 5.5e5, capturePixels: 0, panoramas: [], triangles: 20_000, textures: Array(3).fill({ width: 4096, height: 4096 }), dispensable: false };

  it('leaves alone what fits', () => {
    expect(divide(PHONE, [{ ...heavy, textures: [] }])).toEqual([FULL_SHARE]);
  });

  it('fits six viewers with 4K textures into a phone, evenly', () => {
    const demands = Array(6).fill(heavy);
    const shares = divide(PHONE, demands);
    expect(bytesOf(demands, shares)).toBeLessThanOrEqual(PHONE);
    expect(bytesOf(demands, shares)).toBeGreaterThan(0.7 * PHONE);
    const pixels = shares.map((share) => share.pixels);
    expect(Math.min(...pixels)).toBeGreaterThan(0.6 * Math.max(...pixels));
  });

  it('takes from distant viewers first', () => {
    const plain = { ...heavy, textures: [] };
    expect(divide(PHONE, [plain, { ...plain, dispensable: true }])).toEqual([FULL_SHARE, { ...FULL_SHARE, traces: false }]);
  });

  it('counts a panorama', () => {
    const lit = { ...heavy, textures: [], panoramas: [{ width: 2048, height: 1024 }] };
    const shares = divide(PHONE, [lit]);
    expect(shares).not.toEqual([FULL_SHARE]);
    expect(bytesOf([lit], shares)).toBeLessThanOrEqual(PHONE);
  });

  it('frees distant viewers for a capture, and leaves those in sight as they are', () => {
    const [near, far] = [{ ...heavy, textures: [] }, { ...heavy, textures: [], pixels: 1e4, dispensable: true }];
    expect(divide(PHONE, [near, far])).toEqual([FULL_SHARE, FULL_SHARE]);
    expect(divide(PHONE, [{ ...near, capturePixels: 512 ** 2 }, far])).toEqual([FULL_SHARE, { ...FULL_SHARE, traces: false }]);
  });

  it('keeps a 4K texture from reaching a phone whole', async () => {
    muteConsole('warn');
    beAPhone();
    const image = Object.assign(document.createElement('canvas'), { width: 4096, height: 4096 });
    const context = Object.assign(image.getContext('2d')!, { fillStyle: 'lime' });
    context.fillRect(0, 0, 4096, 4096);
    const texStorage2D = vi.spyOn(WebGL2RenderingContext.prototype, 'texStorage2D');
    const texImage2D = vi.spyOn(WebGL2RenderingContext.prototype, 'texImage2D');
    onTestFinished(() => void [texStorage2D, texImage2D].forEach((spy) => spy.mockRestore()));
    const viewer = mountViewer({ children: <Quad size={[2, 2]}><meshLambertMaterial map={new CanvasTexture(image)} /></Quad> });
    expect(hue(at(await viewer.finished()))).toBe('green');
    const widths = [...texStorage2D.mock.calls, ...texImage2D.mock.calls].map((call) => call[3]);
    expect(Math.max(...widths.filter((width) => width < WebGL2RenderingContext.RGBA))).toBe(2112);
  });

  it('lowers the pixels of viewers in sight, and frees those that scroll away', async () => {
    beAPhone();
    const large = { style: { position: 'absolute', top: 0, width: 800, height: 750 }, children: <Sphere color="red" /> } as const;
    const viewers = [mountViewer(large), mountViewer(large)];
    for (const { handle } of viewers) handle.pause();
    const pixels = (i: number) => viewers[i].canvas().width * viewers[i].canvas().height;
    await expect.poll(() => viewers.map(({ handle }) => handle.status.phase)).toEqual(['paused', 'paused']);
    await expect.poll(() => viewers.map((viewer) => hue(bytesAt(viewer.canvas())))).toEqual(['red', 'red']);
    await expect.poll(() => pixels(0) + pixels(1)).toBeLessThan(1.1e6);

    viewers[0].update({ style: { ...large.style, top: 5000 } });
    await expect.poll(() => [viewers[0].handle.status.phase, pixels(1)]).toEqual(['idle', 600_000]);
    expect(hue(bytesAt(viewers[0].canvas()))).toBe('red');
    viewers[0].update({ style: SIZE });
    viewers[0].handle.resume();
    expect(await viewers[0].finished()).toMatchObject(SIZE);
  });
});

describe("R7: a viewer's size", () => {
  it('is right in a dialog that grows from scale(0)', async () => {
    let scale = 0;
    const viewer = mountViewer({ children: <Sphere /> }, (element) => <div style={{ scale }}>{element}</div>);
    await frames(5);
    scale = 1;
    viewer.update();
    await expect.poll(() => viewer.handle.status.phase).toBe('complete');
    expect(viewer.canvas()).toMatchObject(SIZE);
  });

  it('follows a change of pixel ratio', async () => {
    const queries = vi.spyOn(window, 'matchMedia');
    const viewer = mountViewer({ children: <Sphere /> });
    await viewer.finished();
    const ratio = vi.spyOn(window, 'devicePixelRatio', 'get').mockReturnValue(2);
    onTestFinished(() => void [queries, ratio].forEach((spy) => spy.mockRestore()));
    for (const { value } of [...queries.mock.results]) if (value.media.includes('resolution')) value.dispatchEvent(new Event('change'));
    await expect.poll(() => viewer.canvas().width).toBe(2 * SIZE.width);
  });
});
