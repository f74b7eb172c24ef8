import { Camera, DataTexture, FloatType, RGBAFormat, type Scene } from 'three';
import { afterAll } from 'vitest';
import { GpuScene } from '../../src/gpu/GpuScene';
import { Pass } from '../../src/gpu/Pass';
import { createTarget } from '../../src/gpu/targets';
import { readTargetNow } from '../../src/gpu/readTarget';
import type { Defines, ShaderModule } from '../../src/shaders/assemble';
import { createRenderer, destroyRenderer } from '../support/renderers';
import { expectFinite } from '../support/statistics';

const WIDTH = 256;

export const renderer = createRenderer(1);
afterAll(() => destroyRenderer(renderer));

function inputTexture(values: Float32Array, rows: number): DataTexture {
  const padded = new Float32Array(WIDTH * rows * 4);
  padded.set(values);
  const texture = new DataTexture(padded, WIDTH, rows, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}

const passes = new Map<string, Pass>();

/** Runs a shader of probes/ once for each four numbers of `first` and `second`, and returns its four for each. */
export function probe(shader: ShaderModule, defines: Defines, uniforms: object, first: Float32Array, second = first): Float32Array {
  const key = JSON.stringify([shader.name, Object.entries(defines).sort()]);
  if (!passes.has(key)) passes.set(key, new Pass(renderer, shader, defines));
  const rows = Math.ceil(first.length / 4 / WIDTH);
  const target = createTarget(WIDTH, rows, { type: FloatType });
  const [firstInputs, secondInputs] = [first, second].map((values) => inputTexture(values, rows));
  passes.get(key)!.draw(target, { ...uniforms, firstInputs, secondInputs });
  const answers = readTargetNow(renderer, target).subarray(0, first.length);
  for (const owner of [target, firstInputs, secondInputs]) owner.dispose();
  expectFinite(answers);
  return answers;
}

/** Packs scenes as the tracer does. Its features only grow, so few shaders are compiled. */
export const gpuScene = new GpuScene(renderer, (_code, _object, problem) => {
  throw new Error(problem);
});

/** A small scene is loaded before this returns. */
export async function load(scene: Scene): Promise<void> {
  scene.updateMatrixWorld();
  for (gpuScene.update(scene, new Camera()); !gpuScene.packed.isReady; gpuScene.update(scene, new Camera())) await new Promise((resolve) => setTimeout(resolve));
}

export const probeScene = (shader: ShaderModule, uniforms: object, first: Float32Array, second?: Float32Array) =>
  probe(shader, gpuScene.defines(), { ...gpuScene.uniforms, ...uniforms }, first, second);
