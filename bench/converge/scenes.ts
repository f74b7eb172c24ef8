import { ShadowCatcher } from 'react-path-traced/core';
import * as THREE from 'three';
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
};

/** One of the products above, or a yardstick scene. */
export async function stageOf(name: string, size: number): Promise<Stage> {
  if (!(name in PRODUCTS)) return createStage(name, size);
  const { model, view } = sceneKit(THREE, { loadModel, loadEnvironment });
  const environment = await loadEnvironment('brown_photostudio_02_1k.hdr');
  const { scene, camera } = view({ from: [2, 1.5, 3.2], at: [0, 0.35, 0], fov: 32 }, await model(...PRODUCTS[name]), new ShadowCatcher());
  environment.mapping = THREE.EquirectangularReflectionMapping;
  Object.assign(scene, { environment, background: new THREE.Color(0xffffff) });
  const renderer = new THREE.WebGLRenderer({ powerPreference: 'high-performance' });
  renderer.setSize(size, size);
  return { renderer, scene, camera };
}
