import type { Object3D } from 'three';
import { type Disposable, FileCache } from './FileCache';
import type { ModelInstance } from './ModelInstance';

export interface LoadedModel extends Disposable {
  url: string;
  instantiate(): ModelInstance;
}

const instanceRoots = new WeakSet<Object3D>();

/** Whether `object` came from a model file, with all below it, and was not declared by the app. */
export const isModelRoot = (object: Object3D) => instanceRoots.has(object);

export const models = /* @__PURE__ */ new FileCache(async (url): Promise<LoadedModel> => {
  // Nearly every model needs these, so they come alongside it. The tracer reports a failure.
  import('../../shaders/omitted').catch(() => {});
  const { ModelFile } = await import('./ModelFile');
  const file = await ModelFile.load(url);
  return {
    url,
    instantiate() {
      const instance = file.instantiate();
      instanceRoots.add(instance.root);
      return instance;
    },
    dispose: () => file.dispose(),
  };
});
