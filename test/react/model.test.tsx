import suzi from '@pmndrs/assets/models/suzi.glb';
import { StrictMode } from 'react';
import { Model, type ModelContents, type ModelProps } from 'react-path-traced';
import { DataTexture, type MeshPhysicalMaterial, type SkinnedMesh, type SpotLight, Vector3 } from 'three';
import { describe, expect, it, vi } from 'vitest';
import { assetUrl, itWithAssets } from '../support/assets';
import { savePicture } from '../support/savePicture';
import { brokenDracoUrl, holdBack, intercept, ktx2ModelUrl, modelUrl, riggedUrl, variantsUrl, watchWorkers } from './files';
import { at, bytesAt, frames, hue, mean, mountViewer } from './page';

/** A viewer of one model. `show` replaces all props but `src` and `onLoad`. */
function mountModel(initial: ModelProps) {
  const onLoad = vi.fn<(contents: ModelContents) => void>();
  const model = (props: Partial<ModelProps>) => <Model src={initial.src} {...props} onLoad={(contents) => onLoad(contents)} />;
  const viewer = mountViewer({ children: model(initial) }, (element) => <StrictMode>{element}</StrictMode>);
  return {
    ...viewer,
    onLoad,
    contents: () => onLoad.mock.lastCall![0],
    show: (props: Partial<ModelProps>) => viewer.update({ children: model(props) }),
    hue: async () => hue(at(await viewer.finished())),
  };
}

describe('decoders', () => {
  // First, because a module is fetched only once.
  it('are not fetched for a plain file', async () => {
    performance.clearResourceTimings();
    await mountModel({ src: modelUrl([1, 0, 0]) }).finished();
    const fetched = performance.getEntriesByType('resource').map(({ name }) => name).join();
    expect(fetched).toContain('ModelFile');
    expect(fetched).not.toMatch(/draco|ktx|basis/i);
  });

  it('read Draco from this origin, and end their workers', async () => {
    const workers = watchWorkers();
    performance.clearResourceTimings();
    const pixels = await mountViewer({ camera: undefined, children: <Model src={suzi} /> }).finished();
    expect(mean(pixels, 3)).toBeGreaterThan(0.1);
    const fetched = performance.getEntriesByType('resource').map(({ name }) => new URL(name));
    expect(fetched.join()).toContain('draco_decoder.wasm');
    expect(fetched.filter(({ origin }) => origin !== location.origin)).toEqual([]);
    expect(workers[0].ended).toBe(true);
  });

  it('say why Draco data is bad, and end their workers', async () => {
    const workers = watchWorkers();
    await expect(mountModel({ src: brokenDracoUrl() }).finished()).rejects.toThrow(/could not load .*DRACOLoader/);
    expect(workers.map(({ ended }) => ended)).toEqual([true]);
  });

  it.each([true, false])('read KTX2 as sRGB (in a buffer: %s), and end their workers', async (inBuffer) => {
    const workers = watchWorkers();
    const albedo = (src: string) => mountViewer({ view: 'albedo', children: <Model src={src} /> }).finished();
    const [textured, plain] = await Promise.all([albedo(ktx2ModelUrl([0, 188, 255], inBuffer)), albedo(modelUrl([0, 0.503, 1]))]);
    expect(at(textured)).toEqual(at(plain).map((channel) => expect.closeTo(channel, 1.7)));
    expect(workers.map(({ ended }) => ended)).toEqual([true]);
  });
});

describe('`variant`', () => {
  it('switches and returns without another load', async () => {
    const src = variantsUrl();
    const requests = intercept(src, (load) => load());
    const viewer = mountModel({ src, variant: 'Moss' });
    expect(await viewer.hue()).toBe('green');
    for (const [variant, expected] of [['Sea', 'blue'], ['Plain', 'red'], ['Moss', 'green'], [undefined, 'red']]) {
      viewer.show({ variant });
      expect(await viewer.hue()).toBe(expected);
    }
    expect(requests()).toBe(1);
    expect(viewer.onLoad).toHaveBeenCalledOnce();
  });

  it('differs between viewers of one file', async () => {
    const src = variantsUrl();
    const viewers = [undefined, 'Moss', 'Sea'].map((variant) => mountModel({ src, variant }));
    expect(await Promise.all(viewers.map((viewer) => viewer.hue()))).toEqual(['red', 'green', 'blue']);
  });

  it('lists the names for an unknown one, shows the model, and recovers', async () => {
    const viewer = mountModel({ src: variantsUrl(), variant: 'Mud' });
    await expect(viewer.finished()).rejects.toThrow("<Model>: `variant` must be one of 'Moss', 'Sea', 'Plain', but is 'Mud'.");
    await expect.poll(() => hue(bytesAt(viewer.canvas()))).toBe('red');
    viewer.show({ variant: 'Sea' });
    expect(await viewer.hue()).toBe('blue');
    expect(viewer.onError).toHaveBeenCalledOnce();
  });

  it('is not asked of the old file while a new one loads', async () => {
    const viewer = mountModel({ src: modelUrl([1, 0, 0]) });
    await viewer.finished();
    const src = variantsUrl();
    const release = holdBack(src);
    viewer.show({ src, variant: 'Sea' });
    await frames(5);
    release();
    expect(await viewer.hue()).toBe('blue');
    expect(viewer.onError).not.toHaveBeenCalled();
    expect(viewer.onLoad).toHaveBeenCalledTimes(2);
  });

  itWithAssets('dresses a real product', async () => {
    const sofa = (variant: string) => <Model src={assetUrl('models/GlamVelvetSofa.glb')} variant={variant} />;
    const viewer = mountViewer({ style: { width: 160, height: 100 }, camera: undefined, denoise: true, children: sofa('Champagne') });
    const pixels = await viewer.finished();
    await savePicture('model-champagne', viewer.canvas().toDataURL());
    // The file's own velvet is navy.
    expect(mean(pixels, 0)).toBeGreaterThan(mean(pixels, 2));
  });
});

describe('`materials`', () => {
  it('changes this instance only, and returns to the file when dropped', async () => {
    const src = modelUrl([1, 0, 0]);
    const [changed, other] = [mountModel({ src, materials: { Paint: { color: 'blue' } } }), mountModel({ src })];
    expect([await changed.hue(), await other.hue()]).toEqual(['blue', 'red']);
    changed.show({});
    expect(await changed.hue()).toBe('red');
  });

  it("reaches a variant's material, and adds what the file lacks", async () => {
    const viewer = mountModel({ src: variantsUrl(), variant: 'Moss', materials: { Green: { color: [0, 0, 1], clearcoat: 1, normalScale: [2, 3] } } });
    expect(await viewer.hue()).toBe('blue');
    expect(viewer.contents().materials.Green).toMatchObject({ isMeshPhysicalMaterial: true, clearcoat: 1, normalScale: { x: 2, y: 3 } });
  });

  it('keeps the samples for equal values', async () => {
    const map = Object.assign(new DataTexture(new Uint8Array([0, 255, 0, 255])), { needsUpdate: true });
    const materials = () => ({ Paint: { color: [1, 1, 1] as const, map } });
    const viewer = mountModel({ src: modelUrl([1, 0, 0]), materials: materials() });
    expect(await viewer.hue()).toBe('green');
    const { version } = viewer.contents().materials.Paint;
    viewer.show({ materials: materials() });
    await viewer.finished();
    expect(viewer.onComplete).toHaveBeenCalledOnce();
    expect(viewer.contents().materials.Paint.version).toBe(version);
  });

  it.each([
    [{ Pain: {} }, "must be one of 'Paint', but is 'Pain'"],
    [{ Paint: { colour: 'red' } }, "material 'Paint': `colour` must be left out"],
    [{ Paint: { color: 'rouge' } }, '`color` must be a CSS colour'],
    [{ Paint: { roughness: NaN } }, '`roughness` must be a number'],
    [{ Paint: 'red' }, '`materials` must be properties by material name'],
  ])('reports %j', async (materials, message) => {
    await expect(mountModel({ src: modelUrl([1, 0, 0]), materials: materials as ModelProps['materials'] }).finished()).rejects.toThrow(message);
  });
});

describe('`onLoad`', () => {
  it("gives the names, and objects that are this instance's own", async () => {
    const src = variantsUrl();
    const [edited, other] = [mountModel({ src }), mountModel({ src })];
    await edited.finished();
    const { variants, materials, nodes } = edited.contents();
    expect([variants, Object.keys(materials), Object.keys(nodes)]).toEqual([['Moss', 'Sea', 'Plain'], ['Paint', 'Green', 'Blue'], ['Square']]);
    (materials.Paint as MeshPhysicalMaterial).color.set('blue');
    edited.show({});
    expect([await edited.hue(), await other.hue()]).toEqual(['blue', 'red']);
  });

  it('shows that each instance has its own bones, and lights that move with it', async () => {
    const src = riggedUrl();
    const viewers = [mountModel({ src, position: [1, 0, 0] }), mountModel({ src })];
    await Promise.all(viewers.map((viewer) => viewer.finished()));
    const [moved, still] = viewers.map((viewer) => viewer.contents().nodes);
    moved.Bone.position.y = 5;
    moved.Bone.updateWorldMatrix(true, false);
    expect([moved, still].map(({ Square }) => (Square as SkinnedMesh).getVertexPosition(0, new Vector3()).y)).toEqual([4, -1]);
    expect((moved.Lamp as SpotLight).target.getWorldPosition(new Vector3()).toArray()).toEqual([1, 0, 1]);
  });
});

describe('Model.preload', () => {
  it('loads the file that a later <Model> shows', async () => {
    const src = modelUrl([0, 1, 0]);
    const requests = intercept(src, (load) => load());
    await Model.preload(src);
    expect(requests()).toBe(1);
    expect(await mountModel({ src }).hue()).toBe('green');
    expect(requests()).toBe(1);
  });

  it('leaves a failure for the <Model> to report', async () => {
    intercept('/gone.glb', async () => new Response('', { status: 404 }));
    await Model.preload('/gone.glb');
    await expect(mountModel({ src: '/gone.glb' }).finished()).rejects.toThrow('/gone.glb');
  });
});
