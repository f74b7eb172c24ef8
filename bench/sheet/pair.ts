import { AnimationMixer, Box3, EquirectangularReflectionMapping, NeutralToneMapping, PerspectiveCamera, Scene, Sphere, Vector3, WebGLRenderer } from 'three';
import { PathTracer, type Settings } from 'react-path-traced/core';
import { loadEnvironment, loadGltf } from '../assets';
import type { BytePicture } from '../picture';

const FIELD_OF_VIEW = 20;

/** A model in a studio, seen from in front, where the labels of test models face. An animated one is caught in mid-stride. */
async function stageModel(file: string) {
  const { scene: model, animations } = await loadGltf(file);
  if (animations.length > 0) new AnimationMixer(model).clipAction(animations.at(-1)!).play().getMixer().update(0.3);
  const scene = new Scene().add(model);
  scene.updateMatrixWorld();

  const box = new Box3().setFromObject(model, true);
  const { center, radius } = box.getBoundingSphere(new Sphere());
  const size = box.getSize(new Vector3());
  const distance = (0.56 * Math.max(size.x, size.y, 0.7 * size.z)) / Math.tan((FIELD_OF_VIEW * Math.PI) / 360) + size.z / 2;
  const camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, distance / 10, distance + 2 * radius);
  camera.position.set(size.z > 2 * size.x ? 1.5 : 0.1, 0.12, 1).setLength(distance).add(center);
  camera.lookAt(center);
  return { scene, camera };
}

/** Draws models with three's rasteriser and with the tracer, on one canvas. */
export async function createEasel(size: number, settings: Partial<Settings>) {
  const renderer = new WebGLRenderer({ antialias: true });
  renderer.setSize(size, size);
  renderer.toneMapping = NeutralToneMapping;
  const environment = Object.assign(await loadEnvironment('brown_photostudio_02_1k.hdr'), { mapping: EquirectangularReflectionMapping });
  const copy = new OffscreenCanvas(size, size).getContext('2d', { willReadFrequently: true })!;
  const grab = (): BytePicture => {
    copy.drawImage(renderer.domElement, 0, 0);
    return copy.getImageData(0, 0, size, size);
  };

  return async (file: string) => {
    const { scene, camera } = await stageModel(file);
    scene.environment = scene.background = environment;
    renderer.render(scene, camera);
    const raster = grab();

    const warnings: string[] = [];
    const tracer = new PathTracer(renderer, { ...settings, onWarning: ({ message }) => warnings.push(message) });
    await tracer.render(scene, camera);
    const traced = grab();
    tracer.dispose();
    return { raster, traced, warnings };
  };
}

const GRID = 8;

/** The mean and the largest difference between the colours of matching blocks, as shares of the display's range. */
export function blockDifference(a: BytePicture, b: BytePicture): { mean: number; largest: number } {
  const sums = new Array<number>(GRID * GRID * 3).fill(0);
  a.data.forEach((value, i) => {
    const [column, row] = [(i >> 2) % a.width, Math.floor(i / 4 / a.width)].map((at) => Math.floor((at * GRID) / a.width));
    if (i % 4 < 3) sums[(row * GRID + column) * 3 + (i % 4)] += value - b.data[i];
  });
  const differences = sums.map((sum) => (Math.abs(sum) * GRID * GRID) / (255 * a.width * a.height));
  return { mean: differences.reduce((total, value) => total + value) / sums.length, largest: Math.max(...differences) };
}
