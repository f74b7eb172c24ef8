import { Environment, type EnvironmentPreset, Sphere } from 'react-path-traced';
import { expect, it, onTestFinished, vi } from 'vitest';
import { at, bytesAt, mountViewer } from '../react/page';

it('lights a white ball well with each preset, each in its own way, and downloads nothing', async () => {
  const fetch = vi.spyOn(globalThis, 'fetch');
  onTestFinished(() => fetch.mockRestore());
  const viewer = mountViewer({ samples: 64, children: <Sphere /> });
  const byDefault = at(await viewer.finished());
  const colors = new Map<EnvironmentPreset, number[]>();
  for (const preset of ['studio', 'soft', 'dramatic', 'daylight', 'sunset'] as const) {
    viewer.update({ children: <><Sphere /><Environment preset={preset} /></> });
    colors.set(preset, at(await viewer.finished()));
  }
  expect(colors.get('studio')).toEqual(byDefault);
  expect(new Set([...colors.values()].map(String)).size).toBe(5);
  for (const [, green] of colors.values()) expect(Math.abs(green - 0.7)).toBeLessThan(0.45);
  for (const [red, , blue] of (['studio', 'soft', 'dramatic'] as const).map((preset) => colors.get(preset)!)) expect(red).toBeCloseTo(blue, 4);
  expect(colors.get('sunset')![0]).toBeGreaterThan(1.5 * colors.get('sunset')![2]);
  expect(fetch).not.toHaveBeenCalled();
});

it('names the presets when given another', async () => {
  const { handle } = mountViewer({ children: <Environment preset={'city' as never} /> });
  await expect(handle.whenComplete()).rejects.toThrow("`preset` must be one of 'studio', 'soft'");
});

it('M7: traces tinted glass against the colour of the page, and lets clear glass keep its samples', async () => {
  const viewer = mountViewer({ samples: 16, bounces: 6, children: <Sphere finish="glass" color="orange" /> });
  async function over(css: string) {
    viewer.container.style.cssText = css;
    return at(await viewer.finished());
  }
  const white = await over('');
  const black = await over('background: black');
  expect(black[0]).toBeLessThan(0.3 * white[0]);
  expect(black[0]).toBeGreaterThan(2 * black[2]);
  expect(bytesAt(viewer.canvas(), 0.02, 0.02)).toEqual([0, 0, 0, 0]);
  expect(await over('background: oklch(0 0 0)')).toEqual(black);
  expect((await over('color-scheme: dark'))[0]).toBeCloseTo(black[0], 1);
  const veiled = await over('background: rgb(0 0 0 / 30%)');
  expect([black[0] < veiled[0], veiled[0] < white[0]]).toEqual([true, true]);

  viewer.update({ children: <Sphere finish="glass" /> });
  await over('');
  viewer.onComplete.mockClear();
  await over('background: black');
  expect(viewer.onComplete).not.toHaveBeenCalled();
});
