import { Html } from '@react-three/drei';
import axe from 'axe-core';
import { Model, type PathTracedSceneProps, Sphere } from 'react-path-traced';
import { describe, expect, it, vi } from 'vitest';
import { page, userEvent } from 'vitest/browser';
import { modelUrl, pngUrl } from '../react/files';
import { frames, mountViewer, type Viewer } from '../react/page';
import { emulateMedia, emulateTouch, touch, wheel } from './browser';

const ROOMY = { style: { width: 320, height: 240 }, maxPixels: 32 * 24 };
const position = (viewer: Viewer) => viewer.three().camera.position.clone();

/** A finished viewer in a box that scrolls. */
async function inLongPage(props: PathTracedSceneProps = {}) {
  const viewer = mountViewer({ ...ROOMY, children: <Sphere />, ...props }, (element) => (
    <div style={{ height: 300, overflow: 'auto' }}>{element}<div style={{ height: 2000 }} /></div>
  ));
  await viewer.finished();
  return { viewer, scrolled: () => viewer.container.firstElementChild!.scrollTop };
}

describe('B7: the wheel', () => {
  it('zooms with Ctrl, and otherwise scrolls the page', async () => {
    const { viewer, scrolled } = await inLongPage();
    await wheel(viewer.canvas(), -20, { ctrl: true });
    await expect.poll(() => position(viewer).z).toBeLessThan(5.9);
    const zoomed = position(viewer).z;
    await wheel(viewer.canvas(), 50);
    await expect.poll(scrolled).toBeGreaterThan(0);
    expect(position(viewer).z).toBeCloseTo(zoomed, 6);
  });

  it('zooms if asked to, within limits that do not bind setCamera', async () => {
    const { viewer, scrolled } = await inLongPage({ controls: { wheel: 'zoom' } });
    await wheel(viewer.canvas(), 9000);
    await expect.poll(() => position(viewer).z).toBeCloseTo(24);
    await wheel(viewer.canvas(), -9000);
    await expect.poll(() => position(viewer).z).toBeCloseTo(1.2);
    expect(scrolled()).toBe(0);
    viewer.handle.setCamera({ position: [0, 0, 100] });
    expect(position(viewer).z).toBeCloseTo(100);
  });
});

describe('B7: touch', () => {
  it('zooms by a pinch and orbits by a sideways swipe', async () => {
    await emulateTouch();
    const { viewer, scrolled } = await inLongPage();
    await touch(viewer.canvas(), (t) => [[0, -30 - 40 * t], [0, 30 + 40 * t]]);
    await viewer.finished();
    expect(position(viewer).length()).toBeLessThan(4);
    await touch(viewer.canvas(), (t) => [[-60 * t, 0]]);
    await viewer.finished();
    expect(position(viewer).x).toBeGreaterThan(1);
    expect(scrolled()).toBe(0);
  });

  it.each([[undefined, true], ['orbit', false]] as const)('with verticalSwipe %s, scrolls the page: %s', async (verticalSwipe, scrolls) => {
    await emulateTouch();
    const { viewer, scrolled } = await inLongPage({ controls: { verticalSwipe } });
    await touch(viewer.canvas(), (t) => [[0, -80 * t]]);
    await expect.poll(() => [scrolled() > 0, Math.abs(position(viewer).y) < 1e-6]).toEqual([scrolls, scrolls]);
  });
});

describe('autoRotate', () => {
  it('turns the camera, unless the user prefers reduced motion', async () => {
    const viewer = mountViewer({ controls: { autoRotate: true, autoRotateSpeed: 20 }, children: <Sphere /> });
    await expect.poll(() => Math.abs(position(viewer).x)).toBeGreaterThan(0.5);
    await emulateMedia('prefers-reduced-motion', 'reduce');
    await viewer.finished();
    const stopped = position(viewer);
    await frames(5);
    expect(position(viewer)).toEqual(stopped);
  });
});

describe('B8: for a screen reader', () => {
  it('it has a name, a role that passes the arrow keys on, and a status, all translatable', async () => {
    const viewer = mountViewer({ alt: 'Une bille', strings: { role: 'vue 3D', ready: 'Prête.' }, children: <Sphere /> });
    await viewer.finished();
    const application = page.getByRole('application', { name: 'Une bille' });
    await expect.element(application).toHaveAttribute('aria-roledescription', 'vue 3D');
    await expect.element(page.getByRole('status')).toHaveTextContent('Prête.');
    await userEvent.tab();
    await expect.element(application).toHaveFocus();
    await userEvent.keyboard('{ArrowRight}');
    expect(position(viewer).x).toBeGreaterThan(0.5);
  });

  it.each<[string, PathTracedSceneProps]>([
    ['with controls', {}],
    ['without controls', { controls: false }],
    ['without a name', { alt: undefined }],
    ['after an error', { samples: 0 }],
  ])('axe finds nothing %s', async (_, props) => {
    const children = <><Sphere /><Html><button>Hotspot</button></Html></>;
    const viewer = mountViewer({ ...ROOMY, alt: 'A ball', poster: pngUrl(), children, ...props });
    expect((await axe.run(viewer.container)).violations).toEqual([]);
    await viewer.handle.whenComplete().catch(() => {});
    expect((await axe.run(viewer.container)).violations).toEqual([]);
  });
});

describe('the pointer', () => {
  it("reaches shapes, models and drei's hotspots, under a transform too", async () => {
    const clicked = vi.fn();
    const children = (
      <>
        <Sphere radius={0.5} position={[-1, 0, 0]} onClick={() => clicked('sphere')} />
        <Model src={modelUrl([1, 0, 0], { scale: 0.5 })} position={[1, 0, 0]} onClick={(event) => (event.stopPropagation(), clicked('model'))} />
        <Html center position={[0, 1, 0]}><button onClick={() => clicked('hotspot')}>Seam</button></Html>
      </>
    );
    const viewer = mountViewer({ ...ROOMY, children }, (element) => <div style={{ scale: 0.5 }}>{element}</div>);
    await viewer.finished();
    for (const x of [40, 80, 120]) await userEvent.click(viewer.canvas(), { position: { x, y: 62 } });
    await userEvent.click(page.getByRole('button'), { timeout: 60_000 });
    expect(clicked.mock.calls.flat()).toEqual(['sphere', 'model', 'hotspot']);
    const [button, canvas] = [page.getByRole('button').element(), viewer.canvas()].map((element) => element.getBoundingClientRect());
    expect(button.x + button.width / 2 - canvas.x).toBeCloseTo(80, 0);
    expect(button.y + button.height / 2 - canvas.y).toBeCloseTo(20, 0);
  });
});
