import type { ThreeElements } from '@react-three/fiber';
import { useMemo } from 'react';
import { useValidProps } from '../control/useProblem';
import { type LoadedModel, models } from '../loading/models';
import { useLoad } from '../loading/useLoad';
import { isUrl } from '../values';
import { useDisposal } from './useDisposal';

export interface ModelProps extends Omit<ThreeElements['group'], 'args'> {
  /** URL of a glTF or GLB file, plain or compressed with meshopt. */
  src: string;
}

const NAME = '<Model>';

/** A glTF model in a group. The old model stays until a new `src` has loaded, and one file can be shown any number of times. */
export function Model(props: ModelProps) {
  return useValidProps(NAME, { src: props.src ?? null }, { src: isUrl }) ? <ModelGroup {...props} /> : null;
}

function ModelGroup({ src, children, ...group }: ModelProps) {
  const model = useLoad(NAME, models, src);
  return (
    <group {...group}>
      {model && <Instance model={model} />}
      {children}
    </group>
  );
}

function Instance({ model }: { model: LoadedModel }) {
  const { root } = useDisposal(useMemo(() => model.instantiate(), [model]));
  return <primitive object={root} />;
}
