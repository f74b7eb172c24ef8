import { PerspectiveCamera } from '@react-three/drei';
import { AreaLight, Model, Plane, Sphere } from 'react-path-traced';
import { describe, expect, it, vi } from 'vitest';
import { userEvent } from 'vitest/browser';
import { modelUrl } from './files';
import { at, FRONT, mean, mountViewer, type Viewer } from './page';

const position = (viewer: Viewer) => viewer.three().camera.position.toArray().map((value) => Math.round(value * 1000) / 1000 + 0);
const focus = (viewer: Viewer) => viewer.container.querySelector<HTMLElement>('[tabindex]')?.focus();

describe('framing', () => {
  it.each([0.001, 1000])('fits a model of scale %d that loads late', async (scale) => {
    const children = <Model src={modelUrl([1, 1, 1], { scale })} position={[7 * scale, 0, 0]} />;
    const pixels = await mountViewer({ camera: undefined, children }).finished();
    expect(mean(pixels, 3)).toBeGreaterThan(0.3);
    expect([at(pixels, -1.99), at(pixels, 1.99), at(pixels, 0, 1.49), at(pixels, 0, -1.49)].map((pixel) => pixel[3])).toEqual([0, 0, 0, 0]);
  });

  it('leaves out lights and endless planes, and frames again only on resetCamera', async () => {
    const plain = mountViewer({ camera: undefined, children: <Sphere /> });
    const stage = (radius: number) => <><Sphere radius={radius} /><Plane position={[0, 0, -9]} /><AreaLight position={[50, 0, 0]} /></>;
    const viewer = mountViewer({ camera: undefined, children: stage(1) });
    await Promise.all([plain.finished(), viewer.finished()]);
    viewer.update({ children: stage(2) });
    await viewer.finished();
    expect(position(viewer)).toEqual(position(plain));
    viewer.handle.resetCamera();
    expect(position(viewer)[2]).toBeCloseTo(2 * position(plain)[2], 2);
  });

  it("leaves a child's default camera where it is", async () => {
    const viewer = mountViewer({ camera: undefined, children: <><PerspectiveCamera makeDefault position={[5, 0, 4]} /><Sphere position={[5, 0, 0]} /></> });
    expect(at(await viewer.finished())[3]).toBe(1);
    expect(position(viewer)).toEqual([5, 0, 4]);
  });
});

describe('orbiting', () => {
  it('turns and zooms by keyboard, reports it, and keeps it through an equal re-render', async () => {
    const onCameraChange = vi.fn();
    const viewer = mountViewer({ onCameraChange, children: <Sphere position={[1, 0, 1]} /> });
    const before = await viewer.finished();
    expect(onCameraChange).not.toHaveBeenCalled();
    focus(viewer);
    await userEvent.keyboard('{ArrowRight}{ArrowRight}{ArrowUp}+');
    const [x, y, z] = position(viewer);
    expect(Math.min(x, y)).toBeGreaterThan(0.5);
    expect(Math.hypot(x, y, z)).toBeCloseTo(5.4, 2);
    expect(onCameraChange).toHaveBeenLastCalledWith({ position: viewer.three().camera.position.toArray(), target: [0, 0, 0], fov: FRONT.fov });
    viewer.update({ camera: { ...FRONT, position: [0, 0, 6] } });
    expect((await viewer.finished()).data).not.toEqual(before.data);
    expect(position(viewer)).toEqual([x, y, z]);
    viewer.handle.resetCamera();
    expect(position(viewer)).toEqual([0, 0, 6]);
  });

  it('turns by pointer, under an overlay, within its limits', async () => {
    const viewer = mountViewer({ style: { width: 64, height: 48 }, controls: { minAzimuthAngle: -Math.PI / 6, maxAzimuthAngle: 0 }, overlay: <i />, children: <Sphere /> });
    await viewer.finished();
    await userEvent.dragAndDrop(viewer.canvas(), viewer.canvas(), { sourcePosition: { x: 10, y: 24 }, targetPosition: { x: 25, y: 24 } });
    await viewer.finished();
    expect(position(viewer)).toEqual([-3, 0, 5.196]);
  });

  it('coasts to the same place when the app feeds each pose back as the prop', async () => {
    const viewer = mountViewer({ controls: { enableDamping: true, dampingFactor: 0.3 }, children: <Sphere /> });
    viewer.update({ onCameraChange: (camera) => setTimeout(() => viewer.update({ camera })) });
    await viewer.finished();
    focus(viewer);
    await userEvent.keyboard('{ArrowRight}');
    await expect.poll(() => position(viewer)[0]).toBeCloseTo(6 * Math.sin(Math.PI / 24), 1);
    await viewer.finished();
  });

  it('is off with controls={false}', async () => {
    const viewer = mountViewer({ controls: false, children: <Sphere /> });
    await viewer.finished();
    await userEvent.dragAndDrop(viewer.canvas(), viewer.canvas(), { sourcePosition: { x: 5, y: 12 }, targetPosition: { x: 25, y: 12 } });
    expect(position(viewer)).toEqual([0, 0, 6]);
    expect(viewer.container.querySelector('[tabindex]')).toBeNull();
  });
});

describe('setCamera', () => {
  it('works from mount, and changes only what it is given', async () => {
    const viewer = mountViewer({ camera: undefined, children: <Sphere /> });
    viewer.handle.setCamera({ position: [0, 0, 9], target: [0, 0, 0] });
    const far = await viewer.finished();
    viewer.handle.setCamera({ fov: 20 });
    expect(mean(await viewer.finished(), 3)).toBeGreaterThan(2 * mean(far, 3));
    expect(position(viewer)).toEqual([0, 0, 9]);
    expect(() => viewer.handle.setCamera({ fov: 0 })).toThrow('`fov` must be an angle');
  });
});
