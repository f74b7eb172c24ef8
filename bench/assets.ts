import type { DataTexture, Group } from 'three';
import { MeshoptDecoder } from 'three/examples/jsm/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/examples/jsm/loaders/HDRLoader.js';

const ASSETS: string = import.meta.env.RPT_ASSETS_URL;

/** Whether RPT_ASSETS names a folder of `models/` and `environments/`. */
export const hasAssets = Boolean(ASSETS);

/** The URL of a file such as `models/Fox.glb`. */
export function assetUrl(path: string): string {
  if (!hasAssets) throw new Error(`Set RPT_ASSETS to the folder that holds ${path}.`);
  return `${ASSETS}/${path}`;
}

export const loadGltf = (file: string) => new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).loadAsync(assetUrl(`models/${file}`));

export const loadModel = async (file: string): Promise<Group> => (await loadGltf(file)).scene;

export const loadEnvironment = (file: string): Promise<DataTexture> => new HDRLoader().loadAsync(assetUrl(`environments/${file}`));
