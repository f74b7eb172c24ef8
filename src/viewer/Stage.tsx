import { type Size, useFrame, useThree } from '@react-three/fiber';
import { memo, type RefObject, useLayoutEffect, useRef, useState, useSyncExternalStore } from 'react';
import type { Scene } from 'three';
import { RasterPreview } from '../gpu/RasterPreview';
import type { Controller } from '../react/control/Controller';
import { engine } from '../react/control/LazyModule';
import { useProblem } from '../react/control/useProblem';
import { useTracer } from '../react/control/useTracer';
import { useDisposal } from '../react/scene/useDisposal';
import { deviceLimits } from '../state/deviceLimits';
import { EXR, isSized } from '../tracer/capture/options';
import type { PathTracer } from '../tracer/PathTracer';
import { DressedScene } from './DressedScene';
import { CanvasFade } from './fade';
import { contentOf } from './framing';
import { type PathTracedSceneProps, TONE_MAPPINGS } from './props';
import { Surface } from './Surface';
import { takeTurn } from './turns';
import { useCameraRig } from './useCameraRig';
import { useMemoryShare } from './useMemoryShare';
import { WarmUp } from './WarmUp';

export interface StageProps {
  controller: Controller;
  /** Left out while one of them is bad. */
  props?: PathTracedSceneProps;
  /** The element that carries the background colour. */
  frame: RefObject<HTMLElement | null>;
  /** The element that takes the keyboard's focus. */
  view: RefObject<HTMLElement | null>;
  near: boolean;
  onScreen: boolean;
  /** Called once the loaded scene is on the canvas. */
  onShown(): void;
}

/** R3F hears of a new size a frame or two after the layout has it, and never of an empty one. */
function isResizing({ offsetWidth, offsetHeight }: HTMLElement, size: Size): boolean {
  return offsetWidth > 0 && offsetHeight > 0 && (offsetWidth !== size.width || offsetHeight !== size.height);
}

/** The part of a viewer that lives inside its R3F root and draws each frame. A bad prop leaves it with the last good ones. */
export const Stage = /* @__PURE__ */ memo(Drawing, (_, next) => !next.props);

function Drawing({ controller, props = {}, frame, view, near, onScreen, onShown }: StageProps) {
  const { lighting = 'auto', background, maxPixels, toneMapping = 'neutral', exposure = 1 } = props;
  const gl = useThree((state) => state.gl);
  const surface = Surface.of(gl);
  const rig = useCameraRig(props, view);
  const dressed = useDisposal(useState(() => new DressedScene())[0]);
  const fade = useDisposal(useState(() => new CanvasFade())[0]);
  const progress = useRef<{ painted?: 'raster' | 'traced'; shown?: boolean; content?: number; unpainted?: PathTracer }>({});
  const earlyRaster = useDisposal(useState(() => new RasterPreview(gl))[0]);
  const [warmUp] = useState(() => new WarmUp(surface));
  const memory = useMemoryShare(controller, surface, near);
  const { health } = surface.shared;
  useProblem(controller, useSyncExternalStore(health.subscribe, health.get).failure, 'keeps picture');

  useLayoutEffect(() => surface.limitPixels(maxPixels ?? deviceLimits().pixels), [surface, maxPixels]);
  useLayoutEffect(() => {
    Object.assign(gl, { toneMapping: TONE_MAPPINGS[toneMapping], toneMappingExposure: exposure });
  }, [gl, toneMapping, exposure]);

  // Off screen it still makes its first picture, so that one is there when it scrolls in.
  const rests = () => !controller.awaited && (document.hidden || (!onScreen && progress.current.shown));

  // After the app's own callbacks, which may move the content, and before the tracer's.
  useFrame((_, seconds) => rests() || rig.update(seconds, controller.loading), 0.5);

  const dressedUp = (scene: Scene) => dressed.around(scene, lighting, background !== undefined, frame.current);

  function noteShown(): void {
    const { current } = progress;
    if (!current.painted || current.shown || controller.loading) return;
    current.shown = true;
    onShown();
  }

  function paint(present: () => void): void {
    const { current } = progress;
    surface.paint(() => {
      const painted = dressed.isRasterisedBy(present) ? 'raster' : 'traced';
      if (painted === 'raster' || rig.inUse) fade.dispose();
      else if (current.painted === 'raster') fade.begin(surface.canvas);
      current.painted = painted;
    });
  }

  useTracer(controller, {
    camera: rig,
    tracerKey: memory.tracerKey,
    recover: () => surface.shared.retry(),
    draw(tracer, { scene, camera, size }) {
      const { current } = progress;
      if (surface.lost || rests() || memory.isChanging()) return 'skipped';
      // Tracing the empty scene would only compile a shader that the real one cannot use.
      if (!current.painted && (controller.loading || controller.failed) && contentOf(scene).length === 0) return 'withheld';
      const dress = () => dressedUp(scene);
      const { unpainted } = current;
      current.unpainted = undefined;
      if (unpainted === tracer) {
        paint(() => tracer.present());
        return 'skipped';
      }
      if (!warmUp.advance(controller.loadsEnded, dress, camera)) return 'skipped';
      if (!tracer.isSettled && !takeTurn(surface, rig.inUse)) return 'skipped';

      const isNew = current.content !== controller.loadsEnded;
      current.content = controller.loadsEnded;
      if (tracer.advance(dress(), camera)) {
        // Packing new content and rasterising it for the first time are a frame's work each.
        if (isNew) {
          current.unpainted = tracer;
          return 'skipped';
        }
        paint(() => tracer.present());
      }
      noteShown();
      if (!controller.awaited) return 'drawn';
      // Those who wait must get the final picture. Measuring can force a layout, so it is done only for them.
      if (tracer.isSettled) fade.dispose();
      return rig.isGliding || isResizing(surface.canvas, size) ? 'skipped' : 'drawn';
    },
    // The first picture does not wait for the engine's code.
    drawHalted({ scene, camera }) {
      const isBehind = !progress.current.painted || rig.inUse || rig.isGliding;
      if (engine.value || controller.halted || controller.loading || surface.lost || !isBehind || rests()) return;
      if (!warmUp.advance(controller.loadsEnded, () => dressedUp(scene), camera)) return;
      paint(() => earlyRaster.show(dressedUp(scene), camera));
      // Its targets would otherwise stay for as long as the viewer.
      earlyRaster.dispose();
      noteShown();
    },
    async toBlob(tracer, given) {
      const color = background !== undefined && frame.current ? getComputedStyle(frame.current).backgroundColor : 'transparent';
      const options = { ...given, background: given.background ?? color };
      if (isSized(options) || options.type === EXR) return tracer.toBlob(options);
      // What is shown lies on the viewer's own canvas, which only `paint` may draw to.
      return (await import('../tracer/capture/capture')).encodeCanvas(surface.canvas, options);
    },
  });
  return null;
}
