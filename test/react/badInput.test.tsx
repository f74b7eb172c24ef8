import { Environment, Model, Sphere } from 'react-path-traced';
import { DataTexture, DataUtils } from 'three';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { fitPanorama } from '../../src/react/loading/fitPanorama';
import { readHdr } from '../../src/react/loading/readHdr';
import { hdrUrl, intercept, modelUrl } from './files';
import { at, frames, hue, keepPrograms, mountViewer, muteConsole, shownText } from './page';

const bytesOf = async (url: string) => new Uint8Array(await (await fetch(url)).arrayBuffer());
const answer = async (body: BodyInit, status = 200) => new Response(body, { status });

/** The header promises 4,000 bytes, and a first chunk of 2,000. */
const CUT_GLB = new Uint32Array([0x46546c67, 2, 4000, 2000, 0x4e4f534a, 0x2020207b]);
const WEB_PAGE = '<!doctype html><title>Not found</title>';
/** What `fetch` does where CORS refuses. */
const refuse = () => Promise.reject(new TypeError('Failed to fetch'));

beforeAll(() => keepPrograms(<Sphere />));

describe('a bad file is named once with its cause, and the rest of the scene renders:', () => {
  it.each<[string, typeof Model | typeof Environment, () => Promise<Response>, string]>([
    ['cut.glb', Model, () => answer(CUT_GLB), 'cut short'],
    ['cut.gltf', Model, async () => answer((await bytesOf(modelUrl([0, 1, 0]))).slice(0, 200)), 'cut short'],
    ['empty.glb', Model, () => answer(''), 'cut short'],
    ['page.glb', Model, () => answer(WEB_PAGE), 'web page'],
    ['other.json', Model, () => answer('{"price": 3}'), 'Unsupported asset'],
    ['missing.glb', Model, () => answer(WEB_PAGE, 404), '404'],
    ['refused.glb', Model, refuse, 'CORS'],
    ['cut.hdr', Environment, async () => answer((await bytesOf(hdrUrl())).slice(0, 100)), 'cut short'],
    ['page.hdr', Environment, () => answer(WEB_PAGE), 'not an HDR'],
    ['refused.hdr', Environment, refuse, 'CORS'],
  ])('%s', async (name, Loader, respond, cause) => {
    intercept(name, respond);
    const viewer = mountViewer({ children: <><Sphere color="red" /><Loader src={`/${name}`} /></> });
    await vi.waitUntil(() => viewer.handle.status.phase === 'complete', 100_000);
    expect(viewer.onError).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ url: `/${name}`, message: expect.stringContaining(cause) }));
    expect(hue(at(await viewer.handle.readPixels()))).toBe('red');
  });
});

it('bad objects among the children are named once each, and do not upset the framing', async () => {
  muteConsole('error');
  const ball = <Sphere color="red" />;
  const clean = await mountViewer({ camera: undefined, lighting: 'studio', children: ball }).finished();
  const bad = (
    <>
      <Sphere name="Lost" position={[NaN, 0, 0]} />
      <Sphere scale={0} />
      <mesh name="Torn"><bufferGeometry><bufferAttribute attach="attributes-position" args={[new Float32Array([0, 0, 0, Infinity, 0, 0, 0, NaN, 0]), 3]} /></bufferGeometry></mesh>
      <pointLight name="Dark" intensity={-1} />
    </>
  );
  const viewer = mountViewer({ camera: undefined, lighting: 'studio', children: <>{ball}{bad}</> });
  const picture = await viewer.finished();
  expect(picture.data.every(Number.isFinite)).toBe(true);
  expect([hue(at(picture)), at(picture, 0.9)[3]]).toEqual(['red', at(clean, 0.9)[3]]);
  expect(viewer.onWarning.mock.calls.map(([{ object }]) => object.name).sort()).toEqual(['Dark', 'Lost', 'Torn']);
});

it('`alt`, strings, names and URLs stay text', async () => {
  const markup = '"><b id="injected">Bold</b>';
  intercept('named.glb', () => answer(WEB_PAGE));
  const viewer = mountViewer({ alt: markup, strings: { failed: markup }, children: <Model name={markup} src={`/${markup}named.glb`} /> });
  await expect(viewer.handle.whenComplete()).rejects.toThrow(markup);
  await expect.poll(() => shownText(viewer.container)).toBe(markup);
  viewer.update({ poster: `data:,${markup}` });
  await frames(2);
  expect([viewer.container.querySelector('img')!.alt, document.getElementById('injected')]).toEqual([markup, null]);
});

it('a run-length HDR is refused wherever it is cut, but for its very last value', () => {
  const header = new TextEncoder().encode('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n');
  const row = [2, 2, 0, 8, 136, 128, 8, 1, 2, 3, 4, 5, 6, 7, 8, 136, 0, 136, 129];
  const file = new Uint8Array([...header, ...row, ...row]);
  expect(readHdr(file.buffer).image.width).toBe(8);
  for (let length = header.length; length < file.length - 1; length++) expect(() => readHdr(file.buffer.slice(0, length))).toThrow('cut short');
});

it("a panorama wider than a phone's largest texture is averaged down", () => {
  const values = Array.from({ length: 8193 * 2 * 4 }, (_, i) => ((i >> 2) % 8193) % 3 + (i % 4));
  const { image } = fitPanorama(new DataTexture(new Uint16Array(values.map(DataUtils.toHalfFloat)), 8193, 2));
  expect([image.width, image.height]).toEqual([2731, 1]);
  expect([...image.data!.slice(-4)].map(DataUtils.fromHalfFloat)).toEqual([1, 2, 3, 4]);
});
