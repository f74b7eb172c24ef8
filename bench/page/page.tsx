import { createRef } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { Environment, Model, PathTracedScene, type PathTracerHandle, ShadowCatcher } from 'react-path-traced';

/** A call that takes this long is waiting for the GPU process. */
const LEAST_WAIT_MS = 2;

/** Leaves a measure in the trace for each slow call of these methods. */
function timeCalls(prototype: object, names: string[]): void {
  for (const name of names) {
    const real: unknown = Object.getOwnPropertyDescriptor(prototype, name)?.value;
    if (typeof real !== 'function') continue;
    Reflect.set(prototype, name, function (this: unknown, ...args: unknown[]) {
      const start = performance.now();
      const result = real.apply(this, args);
      if (performance.now() - start >= LEAST_WAIT_MS) performance.measure(`call ${name}`, { start });
      return result;
    });
  }
}

timeCalls(WebGL2RenderingContext.prototype, Object.keys(WebGL2RenderingContext.prototype));
timeCalls(CanvasRenderingContext2D.prototype, ['drawImage']);
timeCalls(HTMLCanvasElement.prototype, ['getContext']);

/** Shows a model as a shop would, and resolves when its picture is complete. */
async function showProduct({ model, environment, width, samples }: { model: string; environment?: string; width: number; samples: number }) {
  const handle = createRef<PathTracerHandle>();
  const viewer = (
    <PathTracedScene ref={handle} alt="A product" samples={samples} style={{ width }}>
      <Model src={model} />
      {environment && <Environment src={environment} />}
      <ShadowCatcher />
    </PathTracedScene>
  );
  flushSync(() => createRoot(document.getElementById('root')!).render(viewer));
  await handle.current!.whenComplete();
}

Object.assign(window, { showProduct });
