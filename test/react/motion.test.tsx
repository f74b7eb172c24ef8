import { Canvas } from '@react-three/fiber';
import { createRef } from 'react';
import { AreaLight, PathTracing, type PathTracerHandle, type Pixels, Quad, Sphere } from 'react-path-traced';
import { expect, it, onTestFinished, vi } from 'vitest';
import { pretendSpeed } from '../../bench/converge/frames';
// Otherwise its download could outlast a quick picture, and the first move would find no past.
import '../../src/tracer/motion/Motion';
import { largestDifference, meanDifference } from '../support/statistics';
import { FRONT, frames, mount, mountViewer, SIZE } from './page';

const SETTINGS = { samples: 1024, noiseTarget: 0.02, bounces: 2, denoise: true };
const content = <><Quad size={[9, 9]} position={[0, 0, -1]} /><Sphere /><AreaLight size={[2, 2]} position={[2, 2, 4]} target={[0, 0, 0]} intensity={8} /></>;

function inViewer() {
  return mountViewer({ ...SETTINGS, children: content });
}

function inCanvas() {
  const [ref, onComplete] = [createRef<PathTracerHandle>(), vi.fn()];
  mount(
    <Canvas style={SIZE} dpr={1} frameloop="demand" camera={{ position: [...FRONT.position], fov: FRONT.fov }}>
      {content}
      <PathTracing {...SETTINGS} ref={ref} onComplete={onComplete} />
    </Canvas>,
  );
  return vi.waitFor(() => ({ handle: ref.current ?? expect.unreachable(), onComplete }), 20_000);
}

it.each([['<PathTracedScene>', inViewer], ['<PathTracing>', inCanvas]])('%s stops early, stays traced in motion, and ends as before', async (_, start) => {
  const { handle, onComplete } = await start();
  await handle.whenComplete();
  const before = await handle.readPixels();
  expect(handle.status.samples).toBeLessThan(SETTINGS.samples);

  // Too slow for a sample of every pixel in a frame, so whatever is read has been enlarged. Any slower, and a long move would be raster.
  const stopPretending = pretendSpeed(0.3 * before.width * before.height);
  onTestFinished(stopPretending);
  const moving: Pixels[] = [];
  for (let step = 1; moving.length < 3 && step < 200; step++) {
    handle.setCamera({ position: [0.1 * (1 + (step % 2)), 0, 6], target: [0, 0, 0] });
    await frames(1);
    // Before the read, during which later frames add samples.
    const { samples } = handle.status;
    const pixels = await handle.readPixels();
    if (samples === 0 && pixels.data.some(Boolean)) moving.push(pixels);
  }
  stopPretending();
  expect(moving).toHaveLength(3);
  for (const { data } of moving) expect(meanDifference(data, before.data)).toBeLessThan(0.02);

  handle.setCamera({ position: [...FRONT.position], target: [0, 0, 0] });
  await handle.whenComplete();
  expect(largestDifference((await handle.readPixels()).data, before.data)).toBeLessThan(1e-3);
  expect(onComplete).toHaveBeenCalledTimes(2);
});
