import { addEffect } from '@react-three/fiber';

/** While the user moves one viewer, the others get one frame in this many. */
const YIELDING_PERIOD = 4;

/** Viewers with work to do, the longest waiting first, and whether each asked in the last frame. */
const queue = new Map<object, boolean>();
let chosen: object | undefined;
let framesInUse = 0;
let anyInUse = false;
let stopWatching: (() => void) | undefined;

const isYielding = () => framesInUse % YIELDING_PERIOD !== 0;

function beginFrame(): void {
  if (chosen && queue.get(chosen) && !isYielding()) {
    queue.delete(chosen);
    queue.set(chosen, true);
  }
  framesInUse = anyInUse ? framesInUse + 1 : 0;
  anyInUse = false;
  for (const [viewer, asked] of queue) {
    if (asked) queue.set(viewer, false);
    else queue.delete(viewer);
  }
  [chosen] = queue.keys();
  if (chosen) return;
  framesInUse = 0;
  stopWatching?.();
  stopWatching = undefined;
}

/**
 * Whether a viewer with work to do may use the GPU in this frame. One may, in rotation, so a frame costs the same however many
 * there are. A viewer leaves the rotation by not asking. One that is `inUse` always may.
 */
export function takeTurn(viewer: object, inUse: boolean): boolean {
  stopWatching ??= addEffect(beginFrame);
  if (inUse) return (anyInUse = true);
  chosen ??= viewer;
  queue.set(viewer, true);
  return chosen === viewer && !isYielding();
}
