import { type Size, useFrame, useThree } from '@react-three/fiber';
import { memo, type RefObject, useLayoutEffect, useRef, useState } from 'react';
import type { Controller } from '../react/control/Controller';
import { useTracer } from '../react/control/useTracer';
import { useDisposal } from '../react/scene/useDisposal';
import { DressedScene } from './DressedScene';
import { encode } from './encode';
import { contentOf } from './framing';
import { type PathTracedSceneProps, TONE_MAPPINGS } from './props';
import { Surface } from './Surface';
import { takeTurn } from './turns';
import { useCameraRig } from './useCameraRig';

interface StageProps {
  controller: Controller;
  /** Left out while one of them is bad. */
  props?: PathTracedSceneProps;
  /** The element that carries the background colour. */
  backdrop: RefObject<HTMLElement | null>;
  /** Called once the loaded scene is on the canvas. */
  onShown(): void;
}

const defaultMaxPixels = () => (matchMedia('(pointer: coarse)').matches ? 1e6 : 2.1e6);

/** R3F hears of a new size a frame or two after the layout has it, and never of an empty one. */
function isResizing({ offsetWidth, offsetHeight }: HTMLElement, size: Size): boolean {
  return offsetWidth > 0 && offsetHeight > 0 && (offsetWidth !== size.width || offsetHeight !== size.height);
}

/** The part of a viewer that lives inside its R3F root and draws each frame. A bad prop leaves it with the last good ones. */
export const Stage = /* @__PURE__ */ memo(Drawing, (_, next) => !next.props);

function Drawing({ controller, props = {}, backdrop, onShown }: StageProps) {
  const { lighting = 'auto', background, maxPixels, toneMapping = 'neutral', exposure = 1 } = props;
  const gl = useThree((state) => state.gl);
  const surface = Surface.of(gl);
  const rig = useCameraRig(props);
  const dressed = useDisposal(useState(() => new DressedScene())[0]);
  const progress = useRef({ painted: false, shown: false });

  useLayoutEffect(() => surface.limitPixels(maxPixels ?? defaultMaxPixels()), [surface, maxPixels]);
  useLayoutEffect(() => {
    Object.assign(gl, { toneMapping: TONE_MAPPINGS[toneMapping], toneMappingExposure: exposure });
  }, [gl, toneMapping, exposure]);

  // After the app's own callbacks, which may move the content, and before the tracer's.
  useFrame((_, seconds) => rig.update(seconds, controller.loading), 0.5);

  useTracer(controller, {
    camera: rig,
    draw(tracer, { scene, camera, size }) {
      const { current } = progress;
      if (surface.lost) return 'skipped';
      // Tracing the empty scene would only compile a shader that the real one cannot use.
      if (!current.painted && (controller.loading || controller.failed) && contentOf(scene).length === 0) return 'withheld';
      if (!tracer.isSettled && !takeTurn(surface) && !rig.inUse) return 'skipped';

      if (tracer.advance(dressed.around(scene, lighting, background !== undefined), camera)) {
        surface.paint(() => tracer.present());
        current.painted = true;
      }
      if (current.painted && !current.shown && !controller.loading) {
        current.shown = true;
        onShown();
      }
      // Measuring can force a layout, so it is done only for those who wait.
      return controller.awaited && isResizing(surface.canvas, size) ? 'skipped' : 'drawn';
    },
    toBlob(_, options) {
      const color = background !== undefined && backdrop.current ? getComputedStyle(backdrop.current).backgroundColor : 'transparent';
      return encode(surface.canvas, color, options);
    },
  });
  return null;
}
