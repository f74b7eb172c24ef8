import type { ThreeElements } from '@react-three/fiber';
import { useMemo } from 'react';
import type { BufferGeometry } from 'three';
import type { Check } from '../../state/checks';
import { useValidProps } from '../control/useProblem';
import { useByValue } from '../values';
import { FINISH_CHECKS, type FinishProps, useFinish } from './finish';
import { useDisposal } from './useDisposal';

/** What every shape takes: a finish, and the props of a `<mesh>`. */
export interface ShapeProps extends FinishProps, Omit<ThreeElements['mesh'], 'args' | 'geometry'> {}

export interface ShapeKind<Dimensions> {
  name: string;
  checks: Record<keyof Dimensions, Check>;
  build(dimensions: Dimensions): BufferGeometry;
}

interface Parts<Dimensions> {
  kind: ShapeKind<Dimensions>;
  dimensions: Dimensions;
  props: ShapeProps;
}

/** A mesh of one kind of shape, or nothing while a prop is bad. */
export function Shape<Dimensions extends object>(parts: Parts<Dimensions>) {
  const { kind, dimensions, props } = parts;
  const valid = useValidProps(kind.name, { ...props, ...dimensions }, { ...kind.checks, ...FINISH_CHECKS });
  return valid ? <ShapeMesh {...parts} /> : null;
}

function ShapeMesh<Dimensions>({ kind, dimensions, props }: Parts<Dimensions>) {
  const { finish, color, roughness, metalness, ior, emissive, emissiveIntensity, material, ...mesh } = props;
  const finished = useFinish({ finish, color, roughness, metalness, ior, emissive, emissiveIntensity });
  const steady = useByValue(dimensions);
  const geometry = useDisposal(useMemo(() => kind.build(steady), [kind, steady]));
  return <mesh geometry={geometry} material={material ?? finished} {...mesh} />;
}
