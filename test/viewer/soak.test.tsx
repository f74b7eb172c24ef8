import type { RootState } from '@react-three/fiber';
import { createRef } from 'react';
import { AreaLight, Environment, Model, PathTracedScene, type PathTracedSceneProps, type PathTracerHandle, Sphere } from 'react-path-traced';
import { describe, expect, it, vi } from 'vitest';
import { cdp } from 'vitest/browser';
import { MOST_LOSSES } from '../../src/state/Losses';
import { hdrUrl, modelUrl, watchWorkers } from '../react/files';
import { frames, mount, mountViewer, muteConsole, Probe, QUICK, sleep, type Viewer } from '../react/page';
import { GlLog } from '../support/glLog';
import { Random } from '../support/random';
import { sum } from '../support/statistics';
import { countObjects } from './browser';

/** VITE_SOAK=1 runs the long form. */
const { seeds, steps, mounts } = import.meta.env.VITE_SOAK ? { seeds: 8, steps: 60, mounts: 200 } : { seeds: 1, steps: 30, mounts: 10 };

const MODELS = [modelUrl([1, 0, 0]), modelUrl([0, 1, 0], { scale: 0.5 })];
const HDR = hdrUrl();

/** All have the same features, so a shader is compiled once for each context. */
function randomScene(random: Random) {
  return (
    <>
      <Sphere radius={random.between(0.3, 0.8)} position={[random.between(-1, 1), 0, 1]} color={random.pick(['red', 'white'])} />
      {random.next() < 0.5 && <Sphere radius={0.3} position={[0, 1, 1]} />}
      <Model src={random.pick(MODELS)} />
      <AreaLight position={[0, 0, 7]} intensity={random.between(1, 9)} />
    </>
  );
}

const randomSize = (random: Random) => ({ width: 12 + random.below(12), height: 12 + random.below(12) });

describe('random mounts, edits, resizes, pauses, lost contexts and unmounts', () => {
  it.each(Array.from({ length: seeds }, (_, i) => i + 1))('end on the picture of a fresh viewer, with seed %d', async (seed) => {
    const random = new Random(seed);
    const errors = muteConsole('error');
    const live = new Map<Viewer, PathTracedSceneProps>();
    let losses = 0;
    const mountOne = () => {
      const props = { children: randomScene(random), style: randomSize(random) };
      live.set(mountViewer(props), props);
    };
    const change = (viewer: Viewer, changes: PathTracedSceneProps) => viewer.update(Object.assign(live.get(viewer)!, changes));
    const actions: ((viewer: Viewer) => unknown)[] = [
      () => live.size < 3 && mountOne(),
      (viewer) => change(viewer, { children: randomScene(random) }),
      (viewer) => change(viewer, { style: randomSize(random) }),
      (viewer) => change(viewer, { seed: random.below(9), samples: 1 + random.below(6), exposure: random.between(0.5, 2) }),
      (viewer) => viewer.handle[random.pick(['pause', 'resume', 'restart'] as const)](),
      (viewer) => live.size > 1 && live.delete(viewer) && viewer.unmount(),
      (viewer) => viewer.handle.readPixels().catch(() => {}),
      async (viewer) => {
        const restores = random.next() < 0.5;
        await viewer.started;
        const extension = losses < MOST_LOSSES - 1 && viewer.three().gl.getContext().getExtension('WEBGL_lose_context');
        if (!extension) return;
        losses++;
        extension.loseContext();
        if (restores) await frames(3).then(() => extension.restoreContext());
      },
    ];
    mountOne();
    for (let step = 0; step < steps; step++) {
      await random.pick(actions)(random.pick([...live.keys()]));
      await frames(random.below(3));
    }

    expect(losses).toBeGreaterThan(0);
    for (const [viewer, props] of live) {
      viewer.handle.resume();
      const fresh = mountViewer(props);
      expect(await viewer.finished()).toEqual(await fresh.finished());
      expect(viewer.canvas().toDataURL()).toBe(fresh.canvas().toDataURL());
      expect(viewer.onError).not.toHaveBeenCalled();
    }
    expect(errors).not.toHaveBeenCalled();
  });
});

it(`after ${mounts} mounts, GPU objects, workers, listeners and the heap are at their baseline`, async () => {
  const random = new Random(1);
  const workers = watchWorkers();
  const content = () => <>{randomScene(random)}<Environment src={HDR} /></>;
  const keeper = mountViewer({ children: content() });
  await keeper.finished();
  const gl = new GlLog(keeper.three().gl);
  const scenes: WeakRef<object>[] = [];

  async function visit(count: number) {
    for (let i = 0; i < count; i++) {
      // Enough triangles for a worker.
      const children = <>{content()}{i % 5 === 1 && <mesh><torusKnotGeometry args={[1, 0.2, 100, 12]} /><meshBasicMaterial /></mesh>}</>;
      const workersBefore = workers.length;
      // Not through `mountViewer`, whose spies the test runner would keep.
      const ref = createRef<PathTracerHandle>();
      let resolve!: (get: () => RootState) => void;
      const started = new Promise<() => RootState>((own) => (resolve = own));
      const page = mount(<PathTracedScene {...QUICK} ref={ref} style={randomSize(random)}><Probe onState={resolve} />{children}</PathTracedScene>, { cleansUp: false });
      scenes.push(new WeakRef((await started)().scene));
      if (i % 5 === 1) await vi.waitUntil(() => workers.length > workersBefore, { timeout: 60_000, interval: 1 });
      else await (i % 5 === 0 ? ref.current!.whenComplete() : frames(random.below(8)));
      page.unmount();
    }
  }
  async function census() {
    // React's development build logs each render to the timeline.
    performance.clearMeasures();
    await sleep(700);
    // Emptied, since the list would keep their listeners alive.
    expect(new Set(workers.splice(0).map(({ ended }) => ended))).toEqual(new Set([true]));
    await cdp().send('HeapProfiler.collectGarbage');
    const { jsEventListeners } = await cdp().send('Memory.getDOMCounters');
    const kept = scenes.splice(0).filter((scene) => scene.deref()).length;
    return { objects: gl.alive.size, listeners: jsEventListeners, scenes: kept, heap: await countObjects() };
  }

  await visit(5);
  const before = await census();
  await visit(mounts);
  const after = await census();
  expect(after.objects).toBe(before.objects);
  // React may still hold the root that it last worked on.
  expect(after.scenes).toBeLessThanOrEqual(1);
  expect(after.listeners).toBeLessThanOrEqual(before.listeners + 1);
  // Chromium keeps up to 128 deleted programs, to ask after their compiles. The rest is what React holds of its last root, however many there were.
  const growth = Object.entries(after.heap).filter(([name]) => name !== 'WebGLProgram').map(([name, count]) => count - (before.heap[name] ?? 0));
  expect(sum(Object.values(before.heap))).toBeGreaterThan(10_000);
  expect(sum(growth)).toBeLessThan(200);
});
