import { useThree } from '@react-three/fiber';
import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { notify } from '../react/control/callbacks';
import type { CameraOptions, CameraPose } from '../react/control/pose';
import { useByValue } from '../react/values';
import { CameraRig } from './CameraRig';
import type { PathTracedSceneProps } from './props';
import { useReducedMotion } from './useReducedMotion';

/** Keeps a rig in step with the viewer's camera props. */
export function useCameraRig({ camera = {}, controls = true, onCameraChange }: PathTracedSceneProps, focusable: RefObject<HTMLElement | null>): CameraRig {
  const get = useThree((state) => state.get);
  const [rig] = useState(() => new CameraRig(get));

  const home = useByValue<CameraOptions>({ position: camera.position, target: camera.target, fov: camera.fov });
  const applied = useRef<CameraOptions>(null);
  useLayoutEffect(() => {
    // An effect also runs again when a hidden viewer is shown, which must not undo the user's orbiting.
    if (applied.current !== home) rig.setHome(home);
    applied.current = home;
  }, [rig, home]);

  const calm = useReducedMotion() && { enableDamping: false, autoRotate: false };
  const options = useByValue(controls && { ...(controls !== true && controls), ...calm });
  const canvas = useThree((state) => state.gl.domElement);
  const defaultCamera = useThree((state) => state.camera);
  const report = useEffectEvent((pose: CameraPose) => notify(onCameraChange, pose));
  useEffect(() => {
    if (options && focusable.current) return rig.connect(canvas, focusable.current, options, (pose) => report(pose));
  }, [rig, canvas, focusable, options, defaultCamera]);

  return rig;
}
