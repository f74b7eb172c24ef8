import { Box, Fog, Quad } from 'react-path-traced';
import { expect, it } from 'vitest';
import { at, mountViewer } from './page';

it('fills a shape with fog, follows its props and the lens, and reports a bad prop', async () => {
  const scene = (density: number) => (
    <>
      <Quad size={[9, 9]} position={[0, 0, -1]} color="black" emissive="white" />
      <Box size={[2, 2, 1]}><Fog density={density} color="black" /></Box>
    </>
  );
  const viewer = mountViewer({ samples: 64, depthOfField: { fStop: 4 }, children: scene(1) });
  expect(at(await viewer.finished())[0]).toBeCloseTo(Math.exp(-1), 1);
  viewer.update({ children: scene(2) });
  expect(at(await viewer.finished())[0]).toBeCloseTo(Math.exp(-2), 1);

  viewer.update({ depthOfField: { fStop: 4 }, children: scene(2) });
  await viewer.finished();
  expect(viewer.onComplete).toHaveBeenCalledTimes(2);

  viewer.update({ children: scene(-1) });
  await expect(viewer.handle.whenComplete()).rejects.toThrow('<Fog>: `density` must be');
});
