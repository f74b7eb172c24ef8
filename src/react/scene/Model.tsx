import { type ThreeElements, useThree } from '@react-three/fiber';
import { useLayoutEffect, useMemo, useRef } from 'react';
import { type Check, isObject } from '../../state/checks';
import { notify } from '../control/callbacks';
import { useController } from '../control/context';
import { errorOf, useProblem, useValidProps } from '../control/useProblem';
import type { Look, ModelContents } from '../loading/ModelInstance';
import { type LoadedModel, models } from '../loading/models';
import type { MaterialOverride } from '../loading/OwnMaterial';
import { useLoad } from '../loading/useLoad';
import { isUrl } from '../values';
import { useDisposal } from './useDisposal';

export type { MaterialOverride, ModelContents };

export interface ModelProps extends Omit<ThreeElements['group'], 'args'> {
  /** URL of a glTF or GLB file, plain or compressed with Draco, meshopt or KTX2. */
  src: string;
  /**
   * The name of one of the file's KHR_materials_variants.
   * @default the file's own materials
   */
  variant?: string;
  /** Overrides by material name, for this instance only: `{ Fabric: { color: 'teal' } }`. Compared by value. */
  materials?: Record<string, MaterialOverride | undefined>;
  /** Called once for each file, when it is in the scene and before it is drawn. */
  onLoad?(contents: ModelContents): void;
}

const NAME = '<Model>';

const isOverrides: Check = {
  allowed: 'properties by material name, such as { Fabric: { color } }',
  accepts: (value) => isObject.accepts(value) && Object.values(value as object).every((override) => override === undefined || isObject.accepts(override)),
};

function CheckedModel(props: ModelProps) {
  return useValidProps(NAME, { ...props, src: props.src ?? null }, { src: isUrl, materials: isOverrides }) ? <ModelGroup {...props} /> : null;
}

/** Starts to load a file before a `<Model>` asks for it. Resolves when that has ended, well or not: the `<Model>` reports a failure. */
async function preload(src: string): Promise<void> {
  // A call at the top of a module also runs on the server.
  if (typeof window !== 'undefined') await Promise.allSettled([models.get(src).loaded]);
}

/** A glTF model in a group. The old model stays until a new `src` has loaded, and one file can be shown any number of times. */
export const Model = /* @__PURE__ */ Object.assign(CheckedModel, { preload, displayName: 'Model' });

function ModelGroup({ src, variant, materials, onLoad, children, ...group }: ModelProps) {
  const model = useLoad(NAME, models, src);
  return (
    <group {...group}>
      {model && <Instance model={model} look={model.url === src ? { variant, materials } : undefined} onLoad={onLoad} />}
      {children}
    </group>
  );
}

interface InstanceProps extends Pick<ModelProps, 'onLoad'> {
  model: LoadedModel;
  /** Left out while the next file loads, because the names in it are that file's. */
  look?: Look;
}

function Instance({ model, look, onLoad }: InstanceProps) {
  const instance = useDisposal(useMemo(() => model.instantiate(), [model]));
  const invalidate = useThree((state) => state.invalidate);
  const error = look && errorOf(() => instance.check(NAME, look));
  useProblem(useController(NAME), error);

  useLayoutEffect(() => {
    if (look && !error && instance.dress(look)) invalidate();
  });

  const announced = useRef<LoadedModel>(null);
  useLayoutEffect(() => {
    if (announced.current !== model) notify(onLoad, instance.contents);
    announced.current = model;
  });

  return <primitive object={instance.root} />;
}
