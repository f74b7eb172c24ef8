import { ShadowCatcher, Sphere } from 'react-path-traced';
import { expect, it } from 'vitest';
import { at, mountViewer } from './page';

const ball = <Sphere radius={0.5} />;

it('keeps a shadow under the content, and follows a position once given one', async () => {
  const viewer = mountViewer({ samples: 16, children: <>{ball}<ShadowCatcher /></> });
  // The camera is level with the ball's middle, so it sees the floor under the ball just below it.
  const [red, , , alpha] = at(await viewer.finished(), 0, -0.56);
  expect(alpha).toBeGreaterThan(0.15);
  expect(red).toBe(0);
  viewer.update({ children: <>{ball}<ShadowCatcher position={[0, -20, 0]} /></> });
  expect(at(await viewer.finished(), 0, -0.56)[3]).toBeLessThan(0.07);
});

it('names a bad prop', async () => {
  const viewer = mountViewer({ children: <>{ball}<ShadowCatcher opacity={2} /></> });
  await expect.poll(() => viewer.onError.mock.calls[0]?.[0].message).toBe('<ShadowCatcher>: `opacity` must be a number from 0 to 1, but is 2.');
});
