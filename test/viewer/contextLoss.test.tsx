import { Sphere } from 'react-path-traced';
import { expect, it, onTestFinished, vi } from 'vitest';
import { deviceLimits } from '../../src/state/deviceLimits';
import { Surface } from '../../src/viewer/Surface';
import { bytesAt, frames, hue, mountViewer, muteConsole, shownText, type Viewer } from '../react/page';

const heard = (viewer: Viewer, type: string) => new Promise((resolve) => viewer.canvas().addEventListener(type, resolve, { once: true }));

async function lose(viewer: Viewer): Promise<void> {
  viewer.three().gl.getContext().getExtension('WEBGL_lose_context')!.loseContext();
  await heard(viewer, 'webglcontextlost');
}

/** Until the test ends, timers of a second and more run a hundred times as fast. */
function hurry(): void {
  const real = setTimeout;
  vi.stubGlobal('setTimeout', (work: () => void, ms = 0) => real(work, ms >= 1000 && ms <= 4000 ? ms / 100 : ms));
  onTestFinished(() => void vi.unstubAllGlobals());
}

const ball = (color: string) => <Sphere color={color} />;

it('viewers whose context never comes back hold their pictures, then share a new one, with their own settings and less memory', async () => {
  const viewers = [1, 0.2].map((exposure) => mountViewer({ exposure, children: ball('red') }));
  const pictures = async () => (await Promise.all(viewers.map((viewer) => viewer.finished()))).map((pixels, i) => [pixels, viewers[i].canvas().toDataURL()]);
  const before = await pictures();
  const restored = heard(viewers[0], 'webglcontextrestored');
  await lose(viewers[0]);
  await frames(2);
  expect(viewers[1].canvas().toDataURL()).toBe(before[1][1]);
  await restored;
  expect(await pictures()).toEqual(before);
  expect(new Set(viewers.map((viewer) => viewer.three().gl.getContext())).size).toBe(1);
  expect(Surface.of(viewers[0].three().gl).shared.budget).toBeLessThan(deviceLimits().bytes);
  for (const { onError } of viewers) expect(onError).not.toHaveBeenCalled();
});

it('with no new context to be had, a viewer tries three times, says so once and keeps its picture, until a restart succeeds', async () => {
  muteConsole('error');
  const viewer = mountViewer({ fallback: 'Sorry', children: ball('red') });
  await viewer.finished();
  hurry();
  const { getContext } = HTMLCanvasElement.prototype;
  const asked = new Set<HTMLCanvasElement>();
  const refusal = vi.spyOn(HTMLCanvasElement.prototype, 'getContext').mockImplementation(function (this: HTMLCanvasElement, kind, options) {
    return kind === 'webgl2' && asked.add(this) ? null : getContext.call(this, kind, options);
  });
  onTestFinished(() => refusal.mockRestore());
  await lose(viewer);
  await expect(viewer.handle.whenComplete()).rejects.toThrow('context was lost');
  await frames(10);
  expect([asked.size, viewer.handle.status.phase, hue(bytesAt(viewer.canvas())), shownText(viewer.container)]).toEqual([3, 'fallback', 'red', '']);

  refusal.mockRestore();
  viewer.update({ children: ball('blue') });
  viewer.handle.restart();
  await viewer.finished();
  expect(hue(bytesAt(viewer.canvas()))).toBe('blue');
  expect(viewer.onError).toHaveBeenCalledOnce();
});

it('a viewer that keeps losing its context goes down to raster, and then stops asking', async () => {
  const viewer = mountViewer({ children: ball('red') });
  await viewer.finished();
  hurry();
  for (let i = 0; i < 3; i++) await Promise.all([heard(viewer, 'webglcontextrestored'), lose(viewer)]);
  viewer.update({ children: ball('blue') });
  await expect.poll(() => hue(bytesAt(viewer.canvas()))).toBe('blue');
  await expect(viewer.handle.whenComplete()).rejects.toThrow('lost 3 times');

  await lose(viewer);
  await frames(10);
  expect([viewer.three().gl.getContext().isContextLost(), hue(bytesAt(viewer.canvas()))]).toEqual([true, 'blue']);
  expect(viewer.onError.mock.calls.map(([{ message }]) => /lost 3 times|no lasting one/.exec(message)?.[0])).toEqual(['lost 3 times', 'no lasting one']);
});
