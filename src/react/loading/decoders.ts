import type { WebGLRenderer } from 'three';
import type { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import type { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { checkPolicy } from './checkPolicy';
import { type Disposable, FileCache } from './FileCache';

type Reject = (error: unknown) => void;
/** The method that GLTFLoader calls, which three's types leave out. */
type Draco = DRACOLoader & { decodeDracoFile(...args: unknown[]): Promise<void> };

/** Makes KTX2 decode to plain RGBA: a file is shared by renderers that may not exist yet, and the tracer's atlas is RGBA anyway. */
const NO_COMPRESSED_FORMATS = { extensions: { has: () => false } } as unknown as WebGLRenderer;

// three's loaders find their WebAssembly by `import.meta.url`, so the app's bundler serves it.
const dracoLoaders = new FileCache(async () => {
  const [{ DRACOLoader, DRACO_GLTF_CONFIG }] = await Promise.all([import('three/addons/loaders/DRACOLoader.js'), checkPolicy('Draco')]);
  return new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG) as Draco;
});

const ktx2Loaders = new FileCache(async () => {
  const [{ KTX2Loader }] = await Promise.all([import('three/addons/loaders/KTX2Loader.js'), checkPolicy('KTX2', { needsEval: true })]);
  return new KTX2Loader().detectSupport(NO_COMPRESSED_FORMATS);
});

const meshopt: Pick<typeof MeshoptDecoder, 'supported' | 'decodeGltfBufferAsync'> = {
  supported: true,
  async decodeGltfBufferAsync(...args) {
    const { MeshoptDecoder } = await import('three/addons/libs/meshopt_decoder.module.js');
    return MeshoptDecoder.decodeGltfBufferAsync(...args);
  },
};

/**
 * Gives `loader` stand-ins that fetch each decoder when it is first called. Files that load together share the decoders,
 * whose workers end once each of those files has called the returned function. `onUnavailable` hears of a decoder that cannot be had,
 * since GLTFLoader would go on without the textures.
 */
export function lendDecoders(loader: GLTFLoader, onUnavailable: Reject): () => void {
  const releases: (() => void)[] = [];
  let lent = true;

  function borrow<T extends Disposable>(cache: FileCache<T>, use: (decoder: T) => unknown, onError: Reject): void {
    // The other parts of a file that has failed may still arrive.
    if (!lent) return;
    const decoder = cache.get('shared');
    releases.push(decoder.retain());
    decoder.loaded.then((loaded) => lent && use(loaded), onUnavailable).catch(onError);
  }

  const draco = {
    preload() {},
    decodeDracoFile(...args: unknown[]) {
      const onError = args.pop() as Reject;
      // The worker rejects with a message that holds the reason.
      const explain = (thrown: { error?: string }) => onError(thrown.error ?? thrown);
      borrow(dracoLoaders, (decoder) => decoder.decodeDracoFile(...args, explain), onError);
    },
  };
  const ktx2: Pick<KTX2Loader, 'load' | 'parse'> & { isKTX2Loader: true } = {
    isKTX2Loader: true,
    load: (url, onLoad, onProgress, onError) => borrow(ktx2Loaders, (decoder) => decoder.load(url, onLoad, onProgress, onError), onError!),
    parse: (buffer, onLoad, onError) => borrow(ktx2Loaders, (decoder) => decoder.parse(buffer, onLoad, onError), onError!),
  };

  loader.setDRACOLoader(draco as unknown as DRACOLoader).setKTX2Loader(ktx2 as unknown as KTX2Loader).setMeshoptDecoder(meshopt as typeof MeshoptDecoder);
  return () => {
    lent = false;
    for (const release of releases) release();
  };
}
