import { useThree } from '@react-three/fiber';
import { useLayoutEffect } from 'react';
import { Euler, type Scene, type Texture } from 'three';

type Role = 'environment' | 'background';

interface Layer {
  map: Scene[Role];
  intensity: number;
  rotation: Euler;
}

/** For each role, what the scene had at first and what was laid over it. Components may leave in any order. */
const stacks = new WeakMap<Scene, Record<Role, Layer[]>>();

function cover(scene: Scene, role: Role, layer: Layer): () => void {
  const roles = stacks.get(scene) ?? { environment: [], background: [] };
  stacks.set(scene, roles);
  const stack = roles[role];
  const show = ({ map, intensity, rotation }: Layer) =>
    Object.assign(scene, { [role]: map, [`${role}Intensity`]: intensity, [`${role}Rotation`]: rotation });

  if (stack.length === 0) stack.push({ map: scene[role], intensity: scene[`${role}Intensity`], rotation: scene[`${role}Rotation`] });
  stack.push(layer);
  show(layer);
  return () => {
    stack.splice(stack.indexOf(layer), 1);
    // Something else, such as <color attach="background">, may have taken the place since.
    const map = scene[role] === layer.map ? stack[stack.length - 1].map : scene[role];
    show({ ...stack[stack.length - 1], map });
    if (stack.length === 1) stack.pop();
  };
}

/** Makes `map` the scene's environment or background while it is given. */
export function useSurroundings(role: Role, map: Texture | undefined, intensity = 1, rotation?: Euler): void {
  const scene = useThree((state) => state.scene);
  const invalidate = useThree((state) => state.invalidate);
  useLayoutEffect(() => {
    if (!map) return;
    const uncover = cover(scene, role, { map, intensity, rotation: rotation?.clone() ?? new Euler() });
    invalidate();
    return () => {
      uncover();
      invalidate();
    };
  }, [scene, invalidate, role, map, intensity, rotation]);
}
