import * as THREE from 'three';
import { loadEnvironment, loadModel } from './assets';
import { defineScenes } from './scenes.js';

/** All that a tracer is given. */
export interface Stage {
  renderer: THREE.WebGLRenderer;
  scene: THREE.Scene;
  camera: THREE.PerspectiveCamera;
}

/** A yardstick scene with its assets loaded, and a renderer of `size` by `size` pixels. */
export async function createStage(name: string, size: number): Promise<Stage> {
  const scenes: Record<string, () => Promise<Omit<Stage, 'renderer'>>> = defineScenes(THREE, { loadModel, loadEnvironment });
  const { scene, camera } = await scenes[name]();
  const renderer = new THREE.WebGLRenderer({ powerPreference: 'high-performance' });
  renderer.setSize(size, size);
  return { renderer, scene, camera };
}

export function deviceName(renderer: THREE.WebGLRenderer): string {
  const gl = renderer.getContext();
  return gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
}
