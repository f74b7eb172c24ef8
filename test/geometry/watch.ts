import type { Camera, Scene } from 'three';
import { onTestFinished, vi } from 'vitest';
import type { PathTracer } from '../../src/core';
import { BoxBVH } from '../../src/scene/trees/binaryTree';

/** Counts the items given to the tree builder, on this thread and in workers, until the test ends. */
export function watchBuilds() {
  const spies = {
    init: vi.spyOn(BoxBVH.prototype, 'init'),
    post: vi.spyOn(Worker.prototype, 'postMessage'),
    terminate: vi.spyOn(Worker.prototype, 'terminate'),
  };
  onTestFinished(() => Object.values(spies).forEach((spy) => spy.mockRestore()));
  return {
    largestHere: () => spies.init.mock.contexts.reduce((most: number, tree) => Math.max(most, (tree as BoxBVH).primitiveBuffer.length), 0),
    jobs: () => spies.post.mock.calls.length,
    workersAlive: () => new Set(spies.post.mock.contexts.filter((worker) => !spies.terminate.mock.contexts.includes(worker))).size,
    forget: () => [spies.init, spies.post].forEach((spy) => spy.mockClear()),
  };
}

/** Whether a finished picture outlasts the next frame. */
export function keepsItsSamples(tracer: PathTracer, scene: Scene, camera: Camera): boolean {
  tracer.advance(scene, camera);
  return tracer.status.phase === 'complete';
}
