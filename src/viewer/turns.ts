import { addEffect } from '@react-three/fiber';

/** Viewers with work to do, the longest waiting first, and whether each asked in the last frame. */
const queue = new Map<object, boolean>();
let chosen: object | undefined;
let stopWatching: (() => void) | undefined;

function beginFrame(): void {
  if (chosen && queue.get(chosen)) {
    queue.delete(chosen);
    queue.set(chosen, true);
  }
  for (const [viewer, asked] of queue) {
    if (asked) queue.set(viewer, false);
    else queue.delete(viewer);
  }
  [chosen] = queue.keys();
  if (chosen) return;
  stopWatching?.();
  stopWatching = undefined;
}

/**
 * Whether a viewer with work to do may use the GPU in this frame. One may, in rotation, so a frame costs the same however many
 * there are. A viewer leaves the rotation by not asking.
 */
export function takeTurn(viewer: object): boolean {
  stopWatching ??= addEffect(beginFrame);
  chosen ??= viewer;
  queue.set(viewer, true);
  return chosen === viewer;
}
