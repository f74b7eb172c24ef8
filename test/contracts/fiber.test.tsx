// What this package takes from R3F that its documentation does not promise. Each title names what leans on it.

import { Canvas, type CanvasProps, useFrame, useThree } from '@react-three/fiber';
import { StrictMode } from 'react';
import { expect, it, vi } from 'vitest';
import { frames, mount, SIZE, sleep } from '../react/page';

/** All that R3F asks of a renderer. `calls` has the names of the methods called, in order. */
function fakeRenderer() {
  const calls: string[] = [];
  const methods = ['render', 'setSize', 'setPixelRatio', 'dispose', 'forceContextLoss'].map((name) => [name, () => void calls.push(name)]);
  const gl = vi.fn(async () => Object.fromEntries(methods));
  return { calls, gl: gl as CanvasProps['gl'] & typeof gl };
}

function EachFrame({ priority, work }: { priority: number; work(): void }) {
  useFrame(work, priority);
  return null;
}

it('Stage, useTracer: callbacks run by rising priority, fractions included, and one above 0 takes over the drawing', async () => {
  const { calls, gl } = fakeRenderer();
  const order: number[] = [];
  mount(<Canvas gl={gl} style={SIZE}>{[1, 0.5, 0, 0.75].map((priority) => <EachFrame key={priority} priority={priority} work={() => order.push(priority)} />)}</Canvas>);
  await expect.poll(() => order.slice(0, 4)).toEqual([0, 0.5, 0.75, 1]);
  calls.length = 0;
  await frames(2);
  expect(calls).not.toContain('render');
});

it('useTracer: on demand, `invalidate` within a frame asks for exactly one more', async () => {
  const work = vi.fn();
  function Asking() {
    const invalidate = useThree((state) => state.invalidate);
    return <EachFrame priority={1} work={() => (work(), work.mock.calls.length < 10 && invalidate())} />;
  }
  mount(<Canvas gl={fakeRenderer().gl} frameloop="demand" style={SIZE}><Asking /></Canvas>);
  await expect.poll(() => work.mock.calls.length).toBeGreaterThanOrEqual(10);
  await frames(3);
  expect(work).toHaveBeenCalledTimes(10);
});

it('Viewport, Surface: an async `gl` is made once under StrictMode, and on unmount is disposed of before it loses its context', async () => {
  const { calls, gl } = fakeRenderer();
  const seen = vi.fn();
  function Watching() {
    const connected = useThree((state) => Boolean(state.events.connected));
    return <EachFrame priority={0} work={() => seen(connected)} />;
  }
  const page = mount(<StrictMode><Canvas gl={gl} style={SIZE}><Watching /></Canvas></StrictMode>);
  await expect.poll(() => seen.mock.lastCall).toEqual([true]);
  // Before 9.8, a teardown that StrictMode began would run after 500 ms.
  await sleep(600);
  const endings = () => calls.filter((name) => name === 'dispose' || name === 'forceContextLoss');
  expect([gl.mock.calls.length, endings()]).toEqual([1, []]);
  page.unmount();
  await expect.poll(endings).toEqual(['dispose', 'forceContextLoss']);
});
