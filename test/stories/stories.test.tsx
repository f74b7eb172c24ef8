import { flushSync } from 'react-dom';
import { createRoot, type Root } from 'react-dom/client';
import type { PathTracerHandle } from 'react-path-traced';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { allStories } from './allStories';

/** R3F makes a Clock for every root. */
const NOT_OURS = /^THREE\.Clock: This module has been deprecated/;

// A program lives as long as a viewer that uses it, so finished stories stay mounted for later ones to share theirs.
const roots: Root[] = [];
afterAll(() => roots.forEach((root) => root.unmount()));

/** Each story hands on to its viewers what it does not know. Compiling takes most of the time, so these ask for few shaders. */
const quickArgs = (args: Record<string, unknown>) => ({
  maxPixels: 600,
  samples: 2,
  denoise: false,
  // Light paths have a shader of their own, which only the stories about them pay for.
  ...(!('lightTracing' in args) && { advanced: { lightTracing: false } }),
  ...('count' in args && { count: 2 }),
  ...('triangles' in args && { triangles: 4000 }),
  ...('countRays' in args && { countRays: false }),
  // A map of samples is even until some regions have stopped.
  ...(args.view === 'samples' && { maxPixels: 4000, samples: 128, noiseTarget: 0.02, bounces: 1 }),
});

function watchConsole() {
  const spies = (['log', 'info', 'warn', 'error'] as const).map((level) => vi.spyOn(console, level));
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
  return () => spies.flatMap((spy) => spy.mock.calls.map((call) => call.join(' '))).filter((line) => !NOT_OURS.test(line));
}

/** From the darkest pixel to the brightest, as shown over black. */
function contrastOf(canvas: HTMLCanvasElement): number {
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', { alpha: false })!;
  context.drawImage(canvas, 0, 0);
  const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
  const greys = Array.from({ length: data.length / 4 }, (_, i) => (data[4 * i] + data[4 * i + 1] + data[4 * i + 2]) / 3);
  return Math.max(...greys) - Math.min(...greys);
}

describe.each(allStories)('$title', ({ title, args, argTypes, element }) => {
  test('finishes with a picture and a clean console', async () => {
    const logged = watchConsole();
    const viewers = new Set<PathTracerHandle>();
    const ref = (viewer: PathTracerHandle | null) => void (viewer && viewers.add(viewer));
    const story = await element({ ...quickArgs(args), ref });
    const container = document.createElement('div');
    document.body.prepend(container);
    roots.push(createRoot(container));
    flushSync(() => roots.at(-1)!.render(story));

    await Promise.all([...viewers].map((viewer) => viewer.whenComplete()));
    await expect.poll(() => container.querySelector('[aria-busy=true]')).toBeNull();

    const canvases = [...container.querySelectorAll('canvas')];
    expect(viewers.size, 'viewers that took the args').toBeGreaterThan(0);
    expect(canvases).toHaveLength(viewers.size);
    for (const viewer of viewers) expect(viewer.status.phase).toBe('complete');
    for (const canvas of canvases) expect(contrastOf(canvas)).toBeGreaterThan(30);
    expect(logged()).toEqual([]);
  });

  test('is in a group of the sidebar, and starts within its controls', () => {
    expect(title).toMatch(/^(Showroom\/|Shop\/|Textbook\/|Playground$)/);
    for (const [name, value] of Object.entries(args)) {
      const { options, control } = argTypes[name] as { options?: unknown[]; control: string | { min: number; max: number } };
      if (options) expect(options, name).toContain(value);
      else if (typeof control === 'object') expect(Number(value) >= control.min && Number(value) <= control.max, name).toBe(true);
      else expect(['color', 'boolean'], name).toContain(control);
    }
  });
});
