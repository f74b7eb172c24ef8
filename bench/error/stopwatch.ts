import { FloatType, type WebGLRenderer } from 'three';
import { readTargetNow } from '../../src/gpu/readTarget';
import { createTarget, withTarget } from '../../src/gpu/targets';

/** Adds up the seconds that the GPU takes over each later call of a method. It waits for the GPU before and after, which overstates them. */
export function stopwatch<Name extends string>(renderer: WebGLRenderer, owner: Record<Name, (...args: never[]) => unknown>, name: Name) {
  const marker = createTarget(1, 1, { type: FloatType });
  // Chromium's `finish` does not wait, but a read does, for all that was drawn before.
  function caughtUp(): number {
    withTarget(renderer, marker, () => renderer.clear());
    readTargetNow(renderer, marker);
    return performance.now() / 1000;
  }

  const [watch, method] = [{ seconds: 0 }, owner[name]];
  owner[name] = function (...args) {
    const start = caughtUp();
    const result = method.apply(this, args);
    watch.seconds += caughtUp() - start;
    return result;
  };
  return watch;
}
