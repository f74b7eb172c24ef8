import type { ReactNode } from 'react';
import { Model, Sphere } from 'react-path-traced';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { holdBack, intercept, modelUrl, pngUrl } from '../react/files';
import { at, frames, hue, mountViewer, SIZE, sleep, type Viewer } from '../react/page';

const belowTheFold = (viewer: ReactNode) => <div style={{ paddingTop: 5000 }}>{viewer}</div>;
const box = (viewer: Viewer) => viewer.container.querySelector('[role=application]')!;

async function expectRest({ handle }: Viewer): Promise<void> {
  await frames(10);
  const { samples } = handle.status;
  await sleep(300);
  expect(handle.status.samples).toBe(samples);
}

async function expectWork({ handle }: Viewer): Promise<void> {
  const { samples } = handle.status;
  await expect.poll(() => handle.status.samples).toBeGreaterThan(samples);
}

beforeEach(() => scrollTo(0, 0));

describe('P2: a lazy viewer', () => {
  // First in the file, while the engine has yet to be downloaded.
  it('is only a poster until it nears the viewport, and never moves', async () => {
    const getContext = vi.spyOn(HTMLCanvasElement.prototype, 'getContext');
    onTestFinished(() => getContext.mockRestore());
    const downloads: string[] = [];
    new PerformanceObserver((list) => downloads.push(...list.getEntries().map(({ name }) => name))).observe({ type: 'resource', buffered: true });
    const hasEngine = () => downloads.some((name) => /PathTracer\.ts|\.glsl|OrbitControls/.test(name));
    const [src, poster] = [modelUrl([1, 0, 0]), pngUrl()];
    const requests = intercept(src, (load) => load());
    getContext.mockClear();

    const viewer = mountViewer({ poster, children: <Model src={src} /> }, belowTheFold);
    const height = viewer.container.offsetHeight;
    await sleep(300);
    expect([getContext.mock.calls.length, requests(), hasEngine(), viewer.handle.status.phase]).toEqual([0, 0, false, 'idle']);
    expect(viewer.container.querySelector('img')).toMatchObject({ offsetWidth: SIZE.width, offsetHeight: SIZE.height });

    box(viewer).scrollIntoView();
    await expect.poll(() => [viewer.handle.status.phase, viewer.container.querySelector('img')]).toEqual(['complete', null]);
    expect([requests(), hasEngine(), viewer.container.offsetHeight]).toEqual([1, true, height]);
  });

  it('is started and finished by whenComplete, off screen', async () => {
    expect(hue(at(await mountViewer({ children: <Sphere color="red" /> }, belowTheFold).finished()))).toBe('red');
  });
});

describe('an unfinished viewer', () => {
  it('starts off screen if eager, then rests there and in a hidden tab', async () => {
    const viewer = mountViewer({ loading: 'eager', samples: Infinity, children: <Sphere /> }, belowTheFold);
    await expect.poll(() => viewer.container.querySelector('[role=status]')!.textContent).toContain('ready');
    await expectRest(viewer);
    box(viewer).scrollIntoView();
    await expectWork(viewer);

    const hidden = vi.spyOn(document, 'hidden', 'get').mockReturnValue(true);
    onTestFinished(() => hidden.mockRestore());
    await expectRest(viewer);
    hidden.mockRestore();
    await expectWork(viewer);
  });

  it('fades from the poster to raster, and from raster to the traced picture', async () => {
    const animate = vi.spyOn(Element.prototype, 'animate');
    onTestFinished(() => animate.mockRestore());
    const fadedOut = () => animate.mock.contexts.filter((_, i) => animate.mock.calls[i][1] instanceof Object).map((element) => (element as Element).tagName);
    const viewer = mountViewer({ poster: pngUrl(), children: <Sphere /> });
    viewer.handle.pause();
    await expect.poll(() => viewer.container.querySelector('img')).toBeNull();
    expect(fadedOut()).toEqual(['IMG']);
    viewer.handle.resume();
    await expect.poll(fadedOut).toEqual(['IMG', 'CANVAS']);
    await expect.poll(() => viewer.container.querySelectorAll('canvas').length).toBe(1);
  });

  it('has a progress bar, which takes styles and goes when it is done', async () => {
    const src = modelUrl([1, 0, 0]);
    const release = holdBack(src);
    const viewer = mountViewer({ progressBar: { height: 5 }, children: <Model src={src} /> });
    const bar = () => viewer.container.querySelector('[data-path-traced-progress]');
    await expect.poll(() => getComputedStyle(bar()!)).toMatchObject({ opacity: '1', height: '5px' });
    release();
    await viewer.finished();
    await expect.poll(() => getComputedStyle(bar()!)).toMatchObject({ opacity: '0', width: `${SIZE.width}px` });
    viewer.update({ progressBar: false });
    expect(bar()).toBeNull();
  });
});
