import { ShadowCatcher } from 'react-path-traced/core';
import * as THREE from 'three';
import { type Kind, randomScene } from '../../tools/denoiser/scenes';
import { loadEnvironment, loadModel } from '../assets';
import { sceneKit } from '../scenes.js';
import { createStage, type Stage } from '../stage';

/** Each stands on a shadow catcher in a photographed studio, over a plain background, as on a product page. */
const PRODUCTS: Record<string, [file: string, extent: number]> = {
  'plain-sofa': ['GlamVelvetSofa.glb', 2],
  'plain-vase': ['GlassVaseFlowers.glb', 1.7],
  'plain-wicker': ['ClearcoatWicker.glb', 1.1],
  'plain-paint': ['ClearCoatCarPaint.glb', 1.1],
  'plain-fox': ['Fox.glb', 1.8],
  'plain-window': ['GlassBrokenWindow.glb', 1.3],
  'plain-heads': ['IridescenceSuzanne.glb', 2.2],
  'plain-labels': ['AlphaBlendModeTest.glb', 2.2],
};

async function productScene(name: string) {
  const { model, view } = sceneKit(THREE, { loadModel, loadEnvironment });
  const environment = await loadEnvironment('brown_photostudio_02_1k.hdr');
  const { scene, camera } = view({ from: [2, 1.5, 3.2], at: [0, 0.35, 0], fov: 32 }, await model(...PRODUCTS[name]), new ShadowCatcher());
  environment.mapping = THREE.EquirectangularReflectionMapping;
  Object.assign(scene, { environment, background: null });
  return { scene, camera };
}

/** One of the products above, a generated scene named by its kind and seed, as in `rich-9001`, or a yardstick scene. */
export async function stageOf(name: string, size: number): Promise<Stage> {
  const [, kind, seed] = /^(\w+)-(\d+)$/.exec(name) ?? [];
  if (!kind && !(name in PRODUCTS)) return createStage(name, size);
  const subject = kind ? randomScene(Number(seed), kind as Kind, size) : await productScene(name);
  // Errors in alpha show only against a background.
  subject.scene.background ??= new THREE.Color(0xffffff);
  const renderer = new THREE.WebGLRenderer({ powerPreference: 'high-performance' });
  renderer.setSize(size, size);
  return { renderer, ...subject };
}
