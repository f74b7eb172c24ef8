import { type RootState, useFrame, useThree } from '@react-three/fiber';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { BlobOptions } from '../../tracer/capture/options';
import type { PathTracer } from '../../tracer/PathTracer';
import type { Controller } from './Controller';
import { engine, useLazyModule } from './LazyModule';
import type { CameraMover } from './pose';
import { toError } from './Problems';
import { errorOf, useProblem } from './useProblem';

export interface Driver {
  camera: CameraMover;
  /** A change of this replaces the tracer, and `null` does without one. */
  tracerKey?: number | null;
  /** Does one frame's work. `'withheld'`: there is nothing to draw yet. `'skipped'`: the picture may be behind the scene. */
  draw(tracer: PathTracer, state: RootState): 'drawn' | 'withheld' | 'skipped';
  /** Draws in its place while there is no tracer, or an error stands. */
  drawHalted?(state: RootState): void;
  toBlob(tracer: PathTracer, options: BlobOptions): Promise<Blob>;
  /** For `restart()`. */
  recover?(): void;
}

/** Keeps a tracer on this canvas, lends it to `controller`, and takes over R3F's drawing with it. */
export function useTracer(controller: Controller, driver: Driver): void {
  const gl = useThree((state) => state.gl);
  const invalidate = useThree((state) => state.invalidate);
  const live = useRef<PathTracer>(null);
  const [ticket, sendTicket] = useState(0);
  const [crash, setCrash] = useState<Error>();
  const { camera, tracerKey } = driver;
  const PathTracer = useLazyModule(controller, engine)?.PathTracer;
  const toBlob = useEffectEvent(driver.toBlob);
  const recover = useEffectEvent(() => {
    setCrash(undefined);
    driver.recover?.();
  });

  useEffect(() => {
    if (!PathTracer || tracerKey === null) return;
    const error = errorOf(() => (live.current = new PathTracer(gl, { onWarning: controller.warn })));
    const tracer = live.current;
    if (!tracer) return error && controller.addProblem(error, true);
    const detach = controller.attach({
      tracer,
      camera,
      sendTicket,
      wake: () => invalidate(),
      recover: () => recover(),
      toBlob: (options) => toBlob(tracer, options),
    });
    return () => {
      live.current = null;
      detach();
      tracer.dispose();
      invalidate();
    };
  }, [controller, gl, invalidate, camera, PathTracer, tracerKey]);

  useEffect(() => controller.ticketArrived(ticket), [controller, ticket]);
  useProblem(controller, crash, true);

  useFrame((state) => {
    const tracer = live.current;
    // R3F does not catch here, and a throw would skip every later canvas on the page.
    try {
      if (!tracer || controller.halted) {
        driver.drawHalted?.(state);
        if (controller.halted) controller.endFrame(false);
        return;
      }
      const outcome = driver.draw(tracer, state);
      if (outcome !== 'skipped') controller.endFrame(outcome === 'drawn');
      if (!tracer.isSettled) invalidate();
    } catch (thrown) {
      setCrash((first) => first ?? toError(thrown));
    }
  }, 1);
}
