import { Environment as DreiEnvironment, Lightformer } from '@react-three/drei';
import { Activity, StrictMode } from 'react';
import { AreaLight, Environment, Model, Sky, Sphere } from 'react-path-traced';
import { WebGLRenderer } from 'three';
import { describe, expect, it } from 'vitest';
import { hdrUrl, modelUrl } from './files';
import { at, bytesAt, frames, hue, mountViewer, muteConsole, sleep } from './page';

describe('a viewer', () => {
  it('is still rendering after two seconds in StrictMode', async () => {
    const error = muteConsole('error');
    const src = modelUrl([0, 1, 0]);
    const viewer = mountViewer({ samples: Infinity, children: <><Sphere color="red" /><Model src={src} /></> }, (element) => <StrictMode>{element}</StrictMode>);
    await expect.poll(() => viewer.handle.status.samples).toBeGreaterThan(0);
    await sleep(2000);
    const { samples } = viewer.handle.status;
    await expect.poll(() => viewer.handle.status.samples).toBeGreaterThan(samples);
    expect(hue(bytesAt(viewer.canvas()))).toBe('red');
    expect(error).not.toHaveBeenCalled();
  });

  it('comes back after <Activity> has hidden it', async () => {
    let mode: 'visible' | 'hidden' = 'visible';
    const viewer = mountViewer({ children: <Model src={modelUrl([0, 1, 0])} /> }, (element) => <Activity mode={mode}>{element}</Activity>);
    const before = await viewer.finished();
    for (mode of ['hidden', 'visible'] as const) {
      viewer.update();
      await frames(5);
    }
    expect((await viewer.finished()).data).toEqual(before.data);
  });

  it('leaves nothing on the GPU after 50 mounts, cut short at every stage', async () => {
    const error = muteConsole('error');
    const keeper = mountViewer({ children: <Sphere /> });
    await keeper.finished();
    const { info } = keeper.three().gl;
    const counts = () => ({ ...info.memory, programs: info.programs!.length });
    const [model, hdr] = [modelUrl([1, 0, 0]), hdrUrl()];
    const visit = async (i: number) => {
      const children = <><Sphere finish="glass" /><Model src={model} /><AreaLight position={[0, 0, 7]} />{i % 2 ? <Sky /> : <Environment src={hdr} />}</>;
      const viewer = mountViewer({ children });
      await (i % 25 < 2 ? viewer.finished() : frames(i % 5));
      viewer.unmount();
      expect(viewer.onError).not.toHaveBeenCalled();
    };
    // The first two visits leave what three keeps for the renderer's life, such as the box that it draws a sky on.
    await visit(0);
    await visit(1);
    await sleep(300);
    const baseline = counts();
    for (let i = 2; i < 52; i++) await visit(i);
    await expect.poll(counts).toEqual(baseline);
    expect(error).not.toHaveBeenCalled();
  });

  it('holds its picture through a lost context, and finishes the same one after', async () => {
    const viewer = mountViewer({ children: <Sphere color="red" /> });
    const before = await viewer.finished();
    const extension = viewer.three().gl.getContext().getExtension('WEBGL_lose_context')!;
    const heard = (type: string) => new Promise((resolve) => viewer.canvas().addEventListener(type, resolve));
    extension.loseContext();
    await heard('webglcontextlost');
    await frames(5);
    expect(hue(bytesAt(viewer.canvas()))).toBe('red');
    extension.restoreContext();
    await heard('webglcontextrestored');
    expect((await viewer.finished()).data).toEqual(before.data);
    expect(hue(bytesAt(viewer.canvas()))).toBe('red');
    expect(viewer.onError).not.toHaveBeenCalled();
  });
});

describe('viewers on one page', () => {
  it('share one context, which goes with the last of them', async () => {
    const colors = ['red', 'lime', 'blue'];
    const viewers = Array.from({ length: 18 }, (_, i) =>
      mountViewer({ samples: 1, style: { width: 16 + i, height: 30 - i }, children: <Sphere color={colors[i % 3]} position={[0, 0.75, 0]} radius={0.7} /> }),
    );
    await Promise.all(viewers.map((viewer) => viewer.handle.whenComplete()));
    viewers.forEach((viewer, i) => {
      expect(viewer.canvas()).toMatchObject({ width: 16 + i, height: 30 - i });
      expect([hue(bytesAt(viewer.canvas(), 0.5, 0.25)), bytesAt(viewer.canvas(), 0.5, 0.75)[3]]).toEqual([['red', 'green', 'blue'][i % 3], 0]);
    });
    const contexts = new Set(viewers.map((viewer) => viewer.three().gl.getContext()));
    const [context] = contexts;
    expect(contexts.size).toBe(1);

    for (const viewer of viewers.slice(1)) viewer.unmount();
    await frames(5);
    expect(context.isContextLost()).toBe(false);
    viewers[0].unmount();
    await expect.poll(() => context.isContextLost()).toBe(true);
  });

  it('keep their own exposure', async () => {
    const viewers = [1, 0.2].map((exposure) => mountViewer({ exposure, toneMapping: 'none', children: <Sphere color="black" emissive="white" /> }));
    await Promise.all(viewers.map((viewer) => viewer.finished()));
    expect(bytesAt(viewers[0].canvas())[0]).toBeGreaterThanOrEqual(254);
    expect(Math.abs(bytesAt(viewers[1].canvas())[0] - 124)).toBeLessThanOrEqual(1);
  });

  it('take turns, so that an endless one starves no other', async () => {
    const viewers = [0, 1, 2].map(() => mountViewer({ samples: Infinity, children: <Sphere /> }));
    const least = () => Math.min(...viewers.map(({ handle }) => handle.status.samples));
    await expect.poll(least).toBeGreaterThan(8);
  });

  it("give drei's helpers a working renderer", async () => {
    const children = (
      <>
        <Sphere />
        <DreiEnvironment resolution={16}><Lightformer color="lime" scale={20} position={[0, 0, 5]} /></DreiEnvironment>
      </>
    );
    const viewer = mountViewer({ children });
    expect(hue(at(await viewer.finished()))).toBe('green');
    expect(viewer.three().gl).toBeInstanceOf(WebGLRenderer);
  });
});
