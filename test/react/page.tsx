import { type RootState, useThree } from '@react-three/fiber';
import { createRef, type ReactNode, useEffect } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { PathTracedScene, type PathTracedSceneProps, type PathTracerHandle, type Pixels } from 'react-path-traced';
import { onTestFinished, vi } from 'vitest';

export const SIZE = { width: 32, height: 24 };
export const QUICK = { samples: 4, noiseTarget: 0, bounces: 2, denoise: false };
/** Sees x from -2 to 2 and y from -1.5 to 1.5 at z = 0: 8 pixels to the unit. */
export const FRONT = { position: [0, 0, 6], target: [0, 0, 0], fov: (2 * Math.atan(1 / 4) * 180) / Math.PI } as const;

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export async function frames(count: number): Promise<void> {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
}

/** Renders into the page until the test ends. Without `cleansUp`, the test holds nothing of it, and must unmount it. */
export function mount(content: ReactNode, { cleansUp = true } = {}) {
  const container = document.body.appendChild(document.createElement('div'));
  const root = createRoot(container, { onCaughtError() {} });
  const render = (next: ReactNode) => flushSync(() => root.render(next));
  const unmount = () => {
    root.unmount();
    container.remove();
  };
  if (cleansUp) onTestFinished(unmount);
  render(content);
  return { container, render, unmount };
}

export function Probe({ onState }: { onState(get: () => RootState): void }) {
  const get = useThree((state) => state.get);
  useEffect(() => onState(get), [get, onState]);
  return null;
}

/** A small, quick viewer. `update` merges props into it. */
export function mountViewer(initial: PathTracedSceneProps, wrap = (viewer: ReactNode) => viewer) {
  const ref = createRef<PathTracerHandle>();
  const spies = { onProgress: vi.fn(), onComplete: vi.fn(), onError: vi.fn(), onWarning: vi.fn() };
  let props: PathTracedSceneProps = { ...QUICK, ...spies, camera: FRONT, style: SIZE, ...initial };
  let get: () => RootState;
  let onStarted: () => void;
  const started = new Promise<void>((resolve) => (onStarted = resolve));
  const element = () =>
    wrap(
      <PathTracedScene {...props} ref={ref}>
        <Probe onState={(next) => ((get = next), onStarted())} />
        {props.children}
      </PathTracedScene>,
    );
  const page = mount(element());
  const handle = ref.current!;
  return {
    ...page,
    ...spies,
    handle,
    /** Resolves once `three` can be called. */
    started,
    three: () => get(),
    canvas: () => page.container.querySelector('canvas')!,
    update(changes: PathTracedSceneProps = {}) {
      props = { ...props, ...changes };
      page.render(element());
    },
    async finished(): Promise<Pixels> {
      await handle.whenComplete();
      return handle.readPixels();
    },
  };
}

export type Viewer = ReturnType<typeof mountViewer>;

/** The text without what is only for screen readers. */
export function shownText(container: Element): string {
  const copy = container.cloneNode(true) as Element;
  for (const status of copy.querySelectorAll('[role=status]')) status.remove();
  return copy.textContent;
}

/** Linear RGBA where FRONT sees the point (x, y, 0). */
export function at({ width, height, data }: Pixels, x = 0, y = 0): number[] {
  const index = (Math.floor((y / 3 + 0.5) * height) * width + Math.floor((x / 4 + 0.5) * width)) * 4;
  return [...data.subarray(index, index + 4)];
}

/** The name of the channel that is at least twice each of the others. */
export function hue([r, g, b]: number[]): string {
  return r > 2 * Math.max(g, b) ? 'red' : g > 2 * Math.max(r, b) ? 'green' : b > 2 * Math.max(r, g) ? 'blue' : 'none';
}

export function mean({ data }: Pixels, channel: number): number {
  return data.reduce((sum, value, i) => sum + (i % 4 === channel ? value : 0), 0) / (data.length / 4);
}

/** The bytes of a canvas or decoded image at a share of its width and height, from the top left. */
export function bytesAt(source: HTMLCanvasElement | ImageBitmap, x = 0.5, y = 0.5): number[] {
  const context = new OffscreenCanvas(source.width, source.height).getContext('2d')!;
  context.drawImage(source, 0, 0);
  return [...context.getImageData(Math.floor(x * source.width), Math.floor(y * source.height), 1, 1).data];
}

/** Keeps the errors that R3F reports to the window from failing the run, and lists them. */
export function catchWindowErrors(): unknown[] {
  const errors: unknown[] = [];
  const listener = (event: ErrorEvent) => {
    errors.push(event.error);
    event.preventDefault();
  };
  addEventListener('error', listener);
  onTestFinished(() => removeEventListener('error', listener));
  return errors;
}

export function muteConsole(level: 'error' | 'warn') {
  const spy = vi.spyOn(console, level).mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** Keeps the shared context, and the programs for `children`, alive between tests. Returns the function that lets go. */
export async function keepPrograms(children: ReactNode): Promise<() => void> {
  const container = document.body.appendChild(document.createElement('div'));
  const root = createRoot(container);
  await new Promise((onComplete) => root.render(<PathTracedScene {...QUICK} style={SIZE} onComplete={onComplete}>{children}</PathTracedScene>));
  return () => {
    root.unmount();
    container.remove();
  };
}
