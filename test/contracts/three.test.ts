// What this package takes from three and three-mesh-bvh that their documentation does not promise. Each title names what leans on it.

import {
  BatchedMesh, BoxGeometry, Color, CubeCamera, Matrix4, Mesh, MeshBasicMaterial, MeshPhysicalMaterial, type MeshStandardMaterial, ReinhardToneMapping, Scene,
  SRGBColorSpace, Texture, UniformsLib, WebGLCubeRenderTarget, WebGLRenderTarget,
} from 'three';
import { RectAreaLightUniformsLib } from 'three/addons/lights/RectAreaLightUniformsLib.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { afterAll, afterEach, expect, it, vi } from 'vitest';
import { BoxBVH } from '../../src/scene/trees/binaryTree';
import { modelUrl } from '../react/files';
import { cameraAt, sceneOf } from '../support/props';
import { createRenderer, destroyRenderer } from '../support/renderers';

const renderer = createRenderer(4);
afterAll(() => destroyRenderer(renderer));
afterEach(() => void vi.restoreAllMocks());
const camera = cameraAt([0, 0, 1]);
const unlit = new MeshBasicMaterial();
const box = new Mesh(new BoxGeometry(), unlit);

it("Pass: a material's properties hold its GL program", () => {
  renderer.render(box, camera);
  expect(renderer.properties.get(unlit)).toMatchObject({ currentProgram: { program: expect.any(WebGLProgram) } });
});

it('Pass: compileAsync ends though the renderer has forgotten the material, as after a lost context', async () => {
  const material = unlit.clone();
  const compiled = renderer.compileAsync(new Mesh(box.geometry, material), camera);
  renderer.properties.remove(material);
  await expect(compiled).resolves.toBeDefined();
});

it('Display: each render counts a frame, whatever resets the other figures', () => {
  const { frame } = renderer.info.render;
  renderer.render(box, camera);
  renderer.info.reset();
  expect(renderer.info.render.frame).toBe(frame + 1);
});

it('present.glsl: tone mapping and encoding come as functions of these names', () => {
  const sources = vi.spyOn(renderer.getContext(), 'shaderSource');
  renderer.toneMapping = ReinhardToneMapping;
  renderer.compile(box, camera);
  for (const text of ['#define TONE_MAPPING', 'vec3 toneMapping(', 'vec4 linearToOutputTexel(']) expect(sources.mock.calls.join()).toContain(text);
});

it("OffScreen: a target marked as a headset's is tone mapped and encoded, and no other", () => {
  renderer.toneMapping = ReinhardToneMapping;
  const reds = [false, true].map((isXRRenderTarget) => {
    const target = Object.assign(new WebGLRenderTarget(1, 1, { colorSpace: SRGBColorSpace, internalFormat: 'RGBA8' }), { isXRRenderTarget });
    const bytes = new Uint8Array(4);
    renderer.setRenderTarget(target);
    renderer.render(box, camera);
    renderer.readRenderTargetPixels(target, 0, 0, 1, 1, bytes);
    renderer.setRenderTarget(null);
    return bytes[0];
  });
  expect(reds).toEqual([255, expect.closeTo(188, -0.5)]);
});

it('Surface: images are scaled to `capabilities.maxTextureSize` as it stands at their upload', () => {
  const uploads = vi.spyOn(renderer.getContext() as WebGL2RenderingContext, 'texStorage2D');
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  const { maxTextureSize } = renderer.capabilities;
  const canvas = Object.assign(document.createElement('canvas'), { width: 32, height: 16 });
  renderer.capabilities.maxTextureSize = 8;
  renderer.initTexture(Object.assign(new Texture(canvas), { needsUpdate: true }));
  renderer.capabilities.maxTextureSize = maxTextureSize;
  expect(uploads.mock.calls[0].slice(3)).toEqual([8, 4]);
});

it('GlassTargets: raster glass binds one multisampled target with mipmaps, and sets the viewport as it does', () => {
  const seen = new Set<WebGLRenderTarget | null>();
  vi.spyOn(renderer.state, 'viewport').mockImplementation(() => void seen.add(renderer.getRenderTarget()));
  renderer.render(sceneOf(new Mesh(box.geometry, new MeshPhysicalMaterial({ transmission: 1 }))), camera);
  expect([...seen].filter(Boolean).map((target) => [target!.samples > 0, target!.texture.generateMipmaps])).toEqual([[true, true]]);
});

it('RasterPreview: the tables for area lights are absent until an app installs them, under these names', () => {
  const before = Object.keys(UniformsLib);
  RectAreaLightUniformsLib.init();
  const added = Object.keys(UniformsLib).filter((name) => !before.includes(name));
  for (const name of added) Reflect.deleteProperty(UniformsLib, name);
  expect(added).toEqual(expect.arrayContaining(['LTC_FLOAT_1', 'LTC_HALF_1']));
});

it('EnvironmentMap, Backdrop: a cube camera raises `pmremVersion`', () => {
  const target = new WebGLCubeRenderTarget(1);
  const { pmremVersion } = target.texture;
  new CubeCamera(0.1, 1, target).update(renderer, new Scene());
  expect(target.texture.pmremVersion).toBeGreaterThan(pmremVersion);
});

it("DressedScene: a scene's `onBeforeRender` is called, and a child needs no parent to be drawn", () => {
  const [stage, child] = [new Scene(), box.clone()];
  stage.children = [sceneOf(child)];
  const calls = [stage, child].map((object) => (object.onBeforeRender = vi.fn()));
  renderer.render(stage, camera);
  for (const call of calls) expect(call).toHaveBeenCalledOnce();
});

it('Copies: a BatchedMesh keeps its instances, matrices and colours in these members', () => {
  const batch = new BatchedMesh(4, 24, 36);
  const geometryIndex = batch.addGeometry(box.geometry);
  const [gone, hidden] = [0, 1].map(() => batch.addInstance(geometryIndex));
  const matrix = new Matrix4().makeTranslation(1, 2, 3);
  batch.setMatrixAt(hidden, matrix);
  batch.setColorAt(hidden, new Color(0.5, 0.25, 1));
  batch.setVisibleAt(hidden, false).deleteInstance(gone);
  const { _instanceInfo, _matricesTexture, _colorsTexture } = batch as unknown as Record<string, { image: { data: Float32Array } }>;
  expect(_instanceInfo).toMatchObject([{ active: false }, { active: true, visible: false, geometryIndex }]);
  expect([..._matricesTexture.image.data.slice(16, 32), ..._colorsTexture.image.data.slice(4, 8)]).toEqual([...matrix.elements, 0.5, 0.25, 1, 1]);
});

it("ModelFile, variants: a plugin picks the material's class, and the parser adapts a material to a geometry", async () => {
  const { scene, parser } = await new GLTFLoader().register(() => ({ name: 'physical', getMaterialType: () => MeshPhysicalMaterial })).loadAsync(modelUrl([1, 0, 0]));
  const material = await parser.getDependency('material', 0);
  const dummy = Object.assign(Object.create(scene.children[0]) as Mesh, { material });
  parser.assignFinalMaterial(dummy);
  expect([material.type, material.flatShading, (dummy.material as MeshStandardMaterial).flatShading]).toEqual(['MeshPhysicalMaterial', false, true]);
});

it("BoxBVH: three-mesh-bvh's base class sorts our buffer, and is walked depth first with each leaf's offset", () => {
  const places = [7, 0, 6, 1];
  const bvh = new BoxBVH(new Float32Array(places.flatMap((x) => [x, 0, 0, x + 0.5, 1, 1])), new Uint32Array(places.keys()));
  const visits: (number | string)[] = [];
  bvh.traverse((_depth, isLeaf, _box, offset) => void visits.push(isLeaf ? offset : 'node'));
  expect([visits, [...bvh.primitiveBuffer]]).toEqual([['node', 'node', 0, 1, 'node', 2, 3], [1, 3, 2, 0]]);
});
