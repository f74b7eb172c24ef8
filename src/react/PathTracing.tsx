import { type RootState, useThree } from '@react-three/fiber';
import { useEffect, useMemo } from 'react';
import type { Vector3 } from 'three';
import { checkValues, isBoolean } from '../state/checks';
import { useController } from './control/context';
import type { Controller } from './control/Controller';
import { applyPose, type CameraMover, type CameraPose, pointAhead, readPose } from './control/pose';
import { type RootProps, useRoot } from './control/useRoot';
import { useTracer } from './control/useTracer';

export interface PathTracingProps extends RootProps {
  /**
   * Off hands drawing back to R3F and frees the tracer's memory.
   * @default true
   */
  enabled?: boolean;
}

const NAME = '<PathTracing>';

/** Goes inside an existing R3F `<Canvas>` and traces its whole scene, with the renderer's tone mapping. */
export function PathTracing(props: PathTracingProps) {
  const { enabled = true } = props;
  const controller = useController(NAME);
  const { taken } = useRoot(NAME, controller, props, () => checkValues(NAME, props, { enabled: isBoolean }));
  useEffect(() => {
    if (taken) console.error(`${NAME} does nothing here: its canvas or <PathTracerProvider> already has a path tracer.`);
  }, [taken]);
  return enabled && !taken ? <Takeover controller={controller} /> : null;
}

function Takeover({ controller }: { controller: Controller }) {
  const get = useThree((state) => state.get);
  const camera = useMemo(() => canvasCamera(get), [get]);
  useTracer(controller, {
    camera,
    draw(tracer, state) {
      camera.rememberHome();
      tracer.draw(state.scene, state.camera);
      return 'drawn';
    },
    drawHalted: (state) => state.gl.render(state.scene, state.camera),
    toBlob: (tracer, options) => tracer.toBlob(options),
  });
  return null;
}

/** Moves the canvas's default camera, and the target of its default controls if it has any. */
function canvasCamera(get: () => RootState): CameraMover & { rememberHome(): CameraPose } {
  let home: CameraPose | undefined;
  let ownTarget: Vector3 | undefined;
  const target = () => (get().controls as { target?: Vector3 } | null)?.target ?? (ownTarget ??= pointAhead(get().camera));
  const rememberHome = () => (home ??= readPose(get().camera, target()));
  return {
    rememberHome,
    set(options) {
      rememberHome();
      applyPose(get().camera, target(), options);
    },
    reset: () => applyPose(get().camera, target(), rememberHome()),
  };
}
