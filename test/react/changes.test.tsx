import { useFrame } from '@react-three/fiber';
import { createRef, type ReactNode, Suspense, use, useRef, useState } from 'react';
import { AreaLight, Model, type PathTracedSceneProps, Quad, type QuadProps, Sky, Sphere } from 'react-path-traced';
import { DataTexture, type Group, type Mesh, NearestFilter, RepeatWrapping } from 'three';
import { describe, expect, it } from 'vitest';
import { modelUrl } from './files';
import { at, bytesAt, frames, FRONT, hue, mountViewer, type Viewer } from './page';

const scene = (quad: QuadProps = {}, intensity = 8, extra?: ReactNode) => (
  <>
    <Quad size={[2, 2]} position={[0, 0, 0]} color={[0.8, 0.1, 0.1]} {...quad} />
    <AreaLight size={[2, 2]} position={[0, 3, 3]} target={[0, 0, 0]} intensity={intensity} />
    {extra}
  </>
);

/** Finishes a picture, makes a change, and finishes again. */
async function change(act: PathTracedSceneProps | ((viewer: Viewer) => void), initial: PathTracedSceneProps = {}) {
  const viewer = mountViewer({ children: scene(), ...initial });
  const before = await viewer.finished();
  const shownBefore = bytesAt(viewer.canvas());
  viewer.onProgress.mockClear();
  if (typeof act === 'function') act(viewer);
  else viewer.update(act);
  const after = await viewer.finished();
  const restarted = viewer.onComplete.mock.calls.length > 1;
  expect(viewer.onError).not.toHaveBeenCalled();
  return { viewer, before, after, restarted, shownBefore, shownAfter: bytesAt(viewer.canvas()) };
}

describe('a re-render with equal values', () => {
  it('keeps the samples and draws nothing', async () => {
    const props = (): PathTracedSceneProps => ({
      children: scene({}, 8, <Sky top={[0.1, 0.1, 0.2]} />),
      camera: { position: [0, 0, 6], target: [0, 0, 0], fov: 30 },
      controls: { minDistance: 1 },
    });
    const viewer = mountViewer(props());
    await viewer.finished();
    const { render } = viewer.three().gl.info;
    const drawn = render.frame;
    viewer.onProgress.mockClear();
    viewer.update(props());
    await viewer.handle.whenComplete();
    await frames(10);
    expect(render.frame).toBe(drawn);
    expect(viewer.onProgress).not.toHaveBeenCalled();
    expect(viewer.onComplete).toHaveBeenCalledOnce();
  });
});

describe('a change of display', () => {
  it.each<PathTracedSceneProps>([{ exposure: 0.25 }, { toneMapping: 'agx' }])('shows %o and keeps the samples', async (props) => {
    const { before, after, restarted, shownBefore, shownAfter } = await change(props);
    expect(restarted).toBe(false);
    expect(after.data).toEqual(before.data);
    expect(shownAfter).not.toEqual(shownBefore);
  });

  it('switches the denoiser and keeps the samples', async () => {
    const { viewer, before, after, restarted } = await change({ denoise: true });
    expect(restarted).toBe(false);
    expect(after.data).not.toEqual(before.data);
    viewer.update({ denoise: false });
    expect((await viewer.finished()).data).toEqual(before.data);
  });

  it('changes the background colour and keeps the samples', async () => {
    const { viewer, before, after, restarted } = await change({ background: '#336699' }, { background: 'white' });
    expect(restarted).toBe(false);
    expect(after.data).toEqual(before.data);
    expect(bytesAt(await createImageBitmap(await viewer.handle.toBlob()), 0, 0)).toEqual([0x33, 0x66, 0x99, 255]);
  });
});

describe('a change of target', () => {
  it('resumes when `samples` is raised, and ends as a fresh viewer would', async () => {
    const { viewer, after } = await change({ samples: 8 });
    expect(viewer.handle.status.samples).toBe(8);
    expect(Math.min(...viewer.onProgress.mock.calls.map(([status]) => status.samples))).toBeGreaterThanOrEqual(4);
    const fresh = await mountViewer({ children: scene(), samples: 8 }).finished();
    expect(at(after)[0]).toBeCloseTo(at(fresh)[0], 4);
  });

  it('stops when `noiseTarget` is already met', async () => {
    const viewer = mountViewer({ children: scene(), samples: Infinity });
    await expect.poll(() => viewer.handle.status.samples).toBeGreaterThan(8);
    viewer.update({ noiseTarget: 0.5 });
    await viewer.handle.whenComplete();
    expect(viewer.handle.status.samples).toBeGreaterThan(8);
  });
});

describe('a change of view', () => {
  it.each<PathTracedSceneProps>([{ camera: { ...FRONT, position: [1, 0, 6] } }, { bounces: 0 }, { seed: 7 }, { view: 'normals' }])(
    'restarts for %o',
    async (props) => {
      const { before, after, restarted } = await change(props);
      expect(restarted).toBe(true);
      expect(after.data).not.toEqual(before.data);
    },
  );

  it('restarts at a new size', async () => {
    const { viewer, after } = await change({ style: { width: 48, height: 20 } });
    expect(after).toMatchObject({ width: 48, height: 20 });
    expect(viewer.canvas()).toMatchObject({ width: 48, height: 20 });
  });
});

describe('a change of material or light', () => {
  it('shows a new colour', async () => {
    const { before, after, shownAfter } = await change({ children: scene({ color: 'blue' }) });
    expect([hue(at(before)), hue(at(after)), hue(shownAfter)]).toEqual(['red', 'blue', 'blue']);
  });

  it('shows a brighter light', async () => {
    const { before, after } = await change({ children: scene({}, 16) });
    expect(at(after)[0] / at(before)[0]).toBeCloseTo(2, 3);
  });

  it('shows a moved texture', async () => {
    const map = new DataTexture(new Uint8Array([255, 0, 0, 255, 0, 255, 0, 255]), 2, 1);
    Object.assign(map, { wrapS: RepeatWrapping, magFilter: NearestFilter, needsUpdate: true });
    const shifted = (offset: number) => scene({ children: <meshStandardMaterial map={map} map-offset-x={offset} /> });
    const { before, after } = await change({ children: shifted(0.5) }, { children: shifted(0) });
    expect([hue(at(before, -0.5)), hue(at(after, -0.5))]).toEqual(['red', 'green']);
  });
});

describe('a change of object', () => {
  it('shows a move', async () => {
    const { before, after } = await change({ children: scene({ position: [1, 0, 0] }) });
    expect([at(before, 1.5)[3], at(after, 1.5)[3], at(after, -0.5)[3]]).toEqual([0, 1, 0]);
  });

  it('hides and shows', async () => {
    const { viewer, before, after } = await change({ children: scene({ visible: false }) });
    expect(at(after)[3]).toBe(0);
    viewer.update({ children: scene({ visible: true }) });
    expect(at(await viewer.finished())).toEqual(at(before));
  });

  it('adds and removes', async () => {
    const { viewer, after } = await change({ children: scene({}, 8, <Sphere radius={0.4} position={[1.5, 0, 0]} />) });
    expect(at(after, 1.5)[3]).toBe(1);
    viewer.update({ children: scene() });
    expect(at(await viewer.finished(), 1.5)[3]).toBe(0);
  });

  it('shows moved vertices', async () => {
    const ref = createRef<Mesh>();
    const { after } = await change(() => ref.current!.geometry.translate(1, 0, 0), { children: scene({ ref }) });
    expect([at(after, 1.5)[3], at(after, -0.5)[3]]).toEqual([1, 0]);
  });

  it('shows a new geometry', async () => {
    const { before, after } = await change({ children: scene({ size: [3.8, 2] }) });
    expect([at(before, 1.5)[3], at(after, 1.5)[3]]).toEqual([0, 1]);
  });
});

describe('a change that the viewer is not told of', () => {
  it('follows a rotation made in useFrame', async () => {
    let angle = 0;
    function Arm() {
      const group = useRef<Group>(null);
      useFrame(() => group.current!.rotation.set(0, 0, angle));
      return <group ref={group}>{scene({ size: [1, 1], position: [1, 0, 0] })}</group>;
    }
    const { before, after } = await change(() => (angle = Math.PI), { children: <Arm /> });
    expect([at(before, 1)[3], at(after, 1)[3], at(after, -1)[3]]).toEqual([1, 0, 1]);
  });

  it('waits for state set inside the scene a moment before', async () => {
    let paint: (color: string) => void;
    function Painted({ expose }: { expose(set: typeof paint): void }) {
      const [color, setColor] = useState('red');
      expose(setColor);
      return scene({ color });
    }
    const { after } = await change(() => paint('lime'), { children: <Painted expose={(set) => (paint = set)} /> });
    expect(hue(at(after))).toBe('green');
  });

  it('shows a model that leaves Suspense late', async () => {
    let arrive!: (url: string) => void;
    const url = new Promise<string>((resolve) => (arrive = resolve));
    const Late = () => <Model src={use(url)} position={[0, 0, 0.5]} />;
    const viewer = mountViewer({ children: scene({}, 8, <Suspense><Late /></Suspense>) });
    expect(hue(at(await viewer.finished()))).toBe('red');
    arrive(modelUrl([0, 0, 1]));
    await expect.poll(async () => hue(at(await viewer.finished()))).toBe('blue');
  });
});
