import exr from '@pmndrs/assets/hdri/studio.exr';
import { Environment, Model, Sphere } from 'react-path-traced';
import { describe, expect, it } from 'vitest';
import { assetUrl, itWithAssets } from '../support/assets';
import { savePicture } from '../support/savePicture';
import { hdrUrl, holdBack, intercept, modelUrl, pngUrl } from './files';
import { at, bytesAt, frames, hue, mean, mountViewer, shownText } from './page';

const notFound = async () => new Response('', { status: 404 });

describe('<Environment>', () => {
  it('reads an HDR the right way up, with its intensity', async () => {
    const pixels = await mountViewer({ children: <Environment src={hdrUrl()} intensity={3} background /> }).finished();
    expect([hue(at(pixels, 0, 1.4)), hue(at(pixels, 0, -1.4))]).toEqual(['red', 'green']);
    expect(at(pixels, 0, 1.4)[0]).toBeCloseTo(6, 1);
  });

  it('reads an ordinary image, and turns it', async () => {
    const src = pngUrl();
    const viewer = mountViewer({ children: <Environment src={src} background /> });
    const pixels = await viewer.finished();
    expect([hue(at(pixels, 0, 1.4)), hue(at(pixels, 0, -1.4))]).toEqual(['red', 'green']);
    viewer.update({ children: <Environment src={src} rotation={Math.PI} background /> });
    expect(hue(at(await viewer.finished()))).toBe('blue');
  });

  it('lights with an EXR data URL, unseen by default', async () => {
    const pixels = await mountViewer({ lighting: 'none', children: <><Environment src={exr} /><Sphere /></> }).finished();
    expect(mean(pixels, 0)).toBeGreaterThan(0.005);
    expect(at(pixels, 1.8)).toEqual([0, 0, 0, 0]);
  });

  it('L3: reports a failed load with its URL, and leaves the studio on', async () => {
    intercept('/missing.hdr', notFound);
    const viewer = mountViewer({ children: <><Environment src="/missing.hdr" /><Sphere color="red" /></> });
    await expect(viewer.handle.whenComplete()).rejects.toThrow('/missing.hdr');
    await expect.poll(() => viewer.handle.status.phase).toBe('complete');
    expect(viewer.onError).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ url: '/missing.hdr' }));
    expect(hue(bytesAt(viewer.canvas()))).toBe('red');
  });

  it('reports a file that is no image', async () => {
    const viewer = mountViewer({ children: <Environment src="data:text/plain,hello" /> });
    await expect(viewer.handle.whenComplete()).rejects.toThrow('not an HDR, an EXR or an image');
  });
});

describe('<Model>', () => {
  it('reads meshopt', async () => {
    const pixels = await mountViewer({ children: <Model src={modelUrl([1, 0, 0], { meshopt: true })} /> }).finished();
    expect(hue(at(pixels))).toBe('red');
    expect(mean(pixels, 3) * 12).toBeCloseTo(4, 1);
  });

  it('loads one file once for many viewers, and keeps it when one leaves', async () => {
    const src = modelUrl([0, 1, 0]);
    const requests = intercept(src, (load) => load());
    const [first, second] = [0, 1].map(() => mountViewer({ children: <Model src={src} /> }));
    expect(hue(at(await first.finished()))).toBe('green');
    first.unmount();
    await second.finished();
    second.update({ seed: 1 });
    expect(hue(at(await second.finished()))).toBe('green');
    expect(requests()).toBe(1);
  });

  it('keeps the old model until the new one has loaded, and whenComplete waits for that', async () => {
    const viewer = mountViewer({ children: <Model src={modelUrl([1, 0, 0])} /> });
    await viewer.finished();
    const blue = modelUrl([0, 0, 1]);
    const release = holdBack(blue);
    viewer.update({ children: <Model src={blue} /> });
    const next = viewer.finished();
    await frames(10);
    expect(hue(bytesAt(viewer.canvas()))).toBe('red');
    expect(viewer.handle.status.phase).toBe('preparing');
    release();
    expect(hue(at(await next))).toBe('blue');
    expect(viewer.onComplete).toHaveBeenCalledTimes(2);
  });

  it('ignores a slow file that has since been replaced', async () => {
    const slow = modelUrl([1, 0, 0]);
    const release = holdBack(slow);
    const viewer = mountViewer({ children: <Model src={slow} /> });
    await expect.poll(() => viewer.handle.status.phase).toBe('preparing');
    viewer.update({ children: <Model src={modelUrl([0, 0, 1])} /> });
    await viewer.finished();
    release();
    await frames(10);
    expect(hue(at(await viewer.finished()))).toBe('blue');
  });

  it('shows the poster until it has loaded', async () => {
    const src = modelUrl([1, 0, 0]);
    const release = holdBack(src);
    const viewer = mountViewer({ poster: pngUrl(), children: <Model src={src} /> });
    await frames(10);
    expect(viewer.container.querySelector('img')).toBeVisible();
    expect(viewer.onComplete).not.toHaveBeenCalled();
    release();
    await viewer.finished();
    await expect.poll(() => viewer.container.querySelector('img')).toBeNull();
  });

  it('shows the fallback after a failed load, and recovers with a good `src`', async () => {
    intercept('/missing.glb', notFound);
    const viewer = mountViewer({ fallback: 'Sorry', children: <Model src="/missing.glb" /> });
    await expect(viewer.handle.whenComplete()).rejects.toThrow('/missing.glb');
    await expect.poll(() => shownText(viewer.container)).toBe('Sorry');
    expect(viewer.onError).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ url: '/missing.glb' }));
    viewer.update({ children: <Model src={modelUrl([0, 0, 1])} /> });
    expect(hue(at(await viewer.finished()))).toBe('blue');
    await expect.poll(() => shownText(viewer.container)).toBe('');
  });

  itWithAssets('renders a real product under a real environment', async () => {
    const viewer = mountViewer({
      style: { width: 240, height: 150 },
      camera: undefined,
      samples: 16,
      bounces: 4,
      denoise: true,
      background: '#f4f2ee',
      children: (
        <>
          <Model src={assetUrl('models/GlamVelvetSofa.glb')} />
          <Environment src={assetUrl('environments/brown_photostudio_02_1k.hdr')} />
        </>
      ),
    });
    const pixels = await viewer.finished();
    await savePicture('react-sofa', viewer.canvas().toDataURL());
    expect(pixels.data.every(Number.isFinite)).toBe(true);
    expect(mean(pixels, 3)).toBeGreaterThan(0.15);
    // The velvet is navy.
    expect(mean(pixels, 2)).toBeGreaterThan(1.2 * mean(pixels, 0));
    expect(viewer.onError).not.toHaveBeenCalled();
  });
});
