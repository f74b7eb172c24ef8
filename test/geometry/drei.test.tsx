import { ContactShadows, Instance, Instances } from '@react-three/drei';
import { expect, it } from 'vitest';
import { at, frames, hue, mountViewer } from '../react/page';

const boxes = (color: string) => (
  <Instances>
    <boxGeometry />
    <meshBasicMaterial />
    <Instance position={[-1, 0, 0]} color={color} />
    <Instance position={[1, 0, 0]} color="blue" />
  </Instances>
);

it("settles on drei's Instances, and follows their props", async () => {
  const viewer = mountViewer({ lighting: 'none', children: boxes('red') });
  const hues = async () => viewer.finished().then((pixels) => [-1, 0, 1].map((x) => hue(at(pixels, x))));
  expect(await hues()).toEqual(['red', 'none', 'blue']);
  viewer.onComplete.mockClear();
  viewer.three().invalidate(10);
  await frames(12);
  expect([viewer.handle.status.phase, viewer.onComplete.mock.calls]).toEqual(['complete', []]);
  viewer.update({ children: boxes('lime') });
  expect(await hues()).toEqual(['green', 'none', 'blue']);
});

it("leaves out drei's ContactShadows in silence", async () => {
  const viewer = mountViewer({ lighting: 'none', camera: { position: [0, 5, 5], target: [0, 0, 0], fov: 50 }, children: boxes('red') });
  const without = await viewer.finished();
  viewer.update({ children: <>{boxes('red')}<ContactShadows position={[0, -0.6, 0]} resolution={32} blur={4} /></> });
  await frames(3);
  expect((await viewer.finished()).data).toEqual(without.data);
  expect(viewer.onWarning).not.toHaveBeenCalled();
});
