import { Canvas } from '@react-three/fiber';
import { createRef, StrictMode, useEffect } from 'react';
import { renderToString } from 'react-dom/server';
import { PathTracedScene, type PathTracerHandle, PathTracerProvider, PathTracing, type PathTracingProps, Sky, Sphere, type Status } from 'react-path-traced';
import { useDenoise, usePathTracer, useRenderStatus, useSampleCount } from 'react-path-traced';
import { describe, expect, it, vi } from 'vitest';
import { at, bytesAt, frames, hue, mount, mountViewer, muteConsole, QUICK, SIZE, sleep } from './page';

interface Seen {
  samples: number;
  status: Status;
  denoise: ReturnType<typeof useDenoise>;
  handle: PathTracerHandle;
}

function Reader({ onRead }: { onRead(seen: Seen): void }) {
  const seen = { samples: useSampleCount(), status: useRenderStatus(), denoise: useDenoise(), handle: usePathTracer() };
  useEffect(() => onRead(seen));
  return null;
}

function reader() {
  const history: Seen[] = [];
  return { history, last: () => history[history.length - 1], element: <Reader onRead={(seen) => void history.push(seen)} /> };
}

describe('the hooks', () => {
  it('agree among the children, in the overlay and under a provider', async () => {
    const readers = [reader(), reader(), reader()];
    const viewer = mountViewer({ children: <><Sphere />{readers[0].element}</>, overlay: readers[1].element }, (element) => (
      <PathTracerProvider>{readers[2].element}{element}</PathTracerProvider>
    ));
    await viewer.finished();
    readers[2].last().denoise[1](true);
    for (const { last } of readers) {
      await expect.poll(last).toMatchObject({ samples: 4, status: { phase: 'complete', progress: 1 }, denoise: [true, expect.any(Function)] });
      expect(last().handle).toBe(viewer.handle);
    }
    viewer.render(<PathTracerProvider>{readers[2].element}</PathTracerProvider>);
    await expect.poll(() => readers[2].last().status.phase).toBe('idle');
  });

  it('name the fix when used elsewhere', () => {
    expect(() => renderToString(reader().element)).toThrow(/useSampleCount\(\).*<PathTracerProvider>/);
  });

  it('re-render only their caller, a few times a second', async () => {
    const [counter, sceneRendered] = [reader(), vi.fn(() => <Sphere />)];
    const Scene = sceneRendered;
    const viewer = mountViewer({ samples: Infinity, children: <Scene />, overlay: counter.element });
    await expect.poll(() => viewer.handle.status.samples).toBeGreaterThan(0);
    const [renders, start] = [counter.history.length, performance.now()];
    await sleep(1000);
    expect(counter.history.length - renders).toBeGreaterThan(0);
    expect(counter.history.length - renders).toBeLessThanOrEqual(2 + (performance.now() - start) / 200);
    expect(sceneRendered).toHaveBeenCalledOnce();
  });

  it('let setDenoise stand until the prop changes', async () => {
    const { history, last, element } = reader();
    const viewer = mountViewer({ denoise: false, children: <Sphere />, overlay: element });
    const raw = await viewer.finished();
    expect(history[0].denoise[0]).toBe(false);
    last().denoise[1](true);
    viewer.update({ exposure: 2, noiseTarget: 1e-9 });
    expect((await viewer.finished()).data).not.toEqual(raw.data);
    viewer.update({ denoise: true });
    viewer.update({ denoise: false });
    expect((await viewer.finished()).data).toEqual(raw.data);
    expect(last().denoise[0]).toBe(false);
  });

  it('follow the first viewer under a provider, while a second works alone', async () => {
    const warn = muteConsole('warn');
    const { last, element } = reader();
    const second = createRef<PathTracerHandle>();
    const first = mountViewer({ children: <Sphere /> }, (viewer) => (
      <PathTracerProvider>
        {element}
        {viewer}
        <PathTracedScene {...QUICK} samples={2} style={SIZE} ref={second}><Sphere /></PathTracedScene>
      </PathTracerProvider>
    ));
    await Promise.all([first.finished(), second.current!.whenComplete()]);
    expect([first.handle.status.samples, second.current!.status.samples]).toEqual([4, 2]);
    expect(last().handle).toBe(first.handle);
    expect(warn).toHaveBeenCalledWith(expect.stringContaining('its own provider'));
  });
});

describe('the handle', () => {
  it('pauses from mount, waits through the pause, resumes and restarts', async () => {
    const viewer = mountViewer({ children: <Sphere /> });
    viewer.handle.pause();
    const done = vi.fn();
    const waiting = viewer.handle.whenComplete().then(done);
    await expect.poll(() => viewer.handle.status.phase).toBe('paused');
    await frames(10);
    expect(done).not.toHaveBeenCalled();
    viewer.handle.resume();
    await waiting;
    viewer.handle.restart();
    await viewer.handle.whenComplete();
    expect(viewer.onComplete).toHaveBeenCalledTimes(2);
  });

  it('encodes the picture with alpha, in the format asked for', async () => {
    const { handle } = mountViewer({ children: <Sphere color="red" /> });
    await handle.whenComplete();
    const image = await createImageBitmap(await handle.toBlob());
    expect([image.width, hue(bytesAt(image)), bytesAt(image, 0, 0)[3]]).toEqual([SIZE.width, 'red', 0]);
    expect((await handle.toBlob({ type: 'image/jpeg', quality: 0.5 })).type).toBe('image/jpeg');
  });

  it('rejects on unmount, and after it', async () => {
    const viewer = mountViewer({ samples: Infinity, children: <Sphere /> });
    const waiting = viewer.handle.whenComplete();
    viewer.unmount();
    await expect(waiting).rejects.toThrow('unmounted');
    await expect(viewer.handle.readPixels()).rejects.toThrow('unmounted');
  });
});

describe('<PathTracing>', () => {
  function mountCanvas() {
    const { last, element } = reader();
    const canvas = (props?: PathTracingProps, color = 'red') => (
      <StrictMode>
        <Canvas flat frameloop="demand" style={SIZE} gl={{ preserveDrawingBuffer: true }}>
          {element}
          <Sphere radius={2} color={color} />
          <Sky />
          {props && <PathTracing {...QUICK} {...props} />}
        </Canvas>
      </StrictMode>
    );
    const page = mount(canvas());
    const surface = () => page.container.querySelector('canvas')!;
    return {
      last,
      show: (...args: Parameters<typeof canvas>) => page.render(canvas(...args)),
      shown: () => hue(bytesAt(surface())),
      picture: () => surface().toDataURL(),
    };
  }

  it('traces an on-demand canvas, whose hooks are idle until it mounts', async () => {
    const { last, show, shown } = mountCanvas();
    await expect.poll(() => last()?.status.phase).toBe('idle');
    const { handle } = last();
    const ref = createRef<PathTracerHandle>();
    show({ ref });
    await handle.whenComplete();
    expect(ref.current).toBe(handle);
    await expect.poll(() => last().samples).toBe(4);
    show({}, 'blue');
    await handle.whenComplete();
    expect([hue(at(await handle.readPixels())), shown()]).toEqual(['blue', 'blue']);

    handle.setCamera({ target: [9, 0, 5] });
    await handle.whenComplete();
    expect(shown()).toBe('none');
    handle.resetCamera();
    await handle.whenComplete();
    expect(hue(bytesAt(await createImageBitmap(await handle.toBlob())))).toBe('blue');
  });

  it('shows the denoised picture of a finished on-demand canvas', async () => {
    const { last, show, picture } = mountCanvas();
    show({});
    await expect.poll(() => last()?.status.phase).toBe('complete');
    const raw = picture();
    last().denoise[1](true);
    await expect.poll(picture).not.toBe(raw);
  });

  it('leaves the raster picture when disabled or given a bad setting', async () => {
    const { last, show, shown } = mountCanvas();
    const onError = vi.fn();
    show({ bounces: -1, onError }, 'lime');
    await expect.poll(() => [last()?.status.phase, shown()]).toEqual(['fallback', 'green']);
    expect(onError).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ message: expect.stringContaining('<PathTracing>: `bounces`') }));
    show({ enabled: false }, 'blue');
    await expect.poll(() => [last().status.phase, shown()]).toEqual(['idle', 'blue']);
    show({ enabled: true });
    await expect.poll(() => last().status.phase).toBe('complete');
  });
});
