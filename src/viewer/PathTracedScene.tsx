import { Canvas, type CanvasProps } from '@react-three/fiber';
import { Suspense, use, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { ControllerContext, OfferContext } from '../react/control/context';
import { Controller } from '../react/control/Controller';
import { useRoot } from '../react/control/useRoot';
import { usePublished } from '../react/hooks';
import { Boundary } from './Boundary';
import { COVER, FALLBACK, frameStyle, OVERLAY, OVERLAY_CONTENT, POSTER, STRUT } from './layout';
import { checkViewerProps, NAME, type PathTracedSceneProps } from './props';
import { Stage } from './Stage';
import { Surface } from './Surface';

const CANVAS = {
  gl: ({ canvas }) => new Surface(canvas as HTMLCanvasElement).gl,
  // Follows the display; `maxPixels` does the limiting.
  dpr: [0.25, 4],
  // The layout size, which a CSS transform does not change.
  resize: { offsetSize: true, scroll: false, debounce: 0 },
} satisfies CanvasProps;

/** A path-traced picture of its children, as easy to put on a page as an image. Any number of them share one WebGL context. */
export function PathTracedScene(props: PathTracedSceneProps) {
  const { children, overlay, alt, poster, fallback, className, style } = props;
  const { controller, valid } = useViewerController(props);
  const blank = usePublished(controller, (published) => published.blank);
  const [shown, setShown] = useState(false);
  const frame = useRef<HTMLDivElement>(null);
  const usable = valid ? props : undefined;
  const covered = blank || (poster !== undefined && !shown);

  return (
    <OfferContext value={null}>
      <ControllerContext value={controller}>
        <div ref={frame} className={className} style={frameStyle(className, style, usable?.background)}>
          <div style={STRUT} />
          <Boundary controller={controller}>
            <Canvas
              {...CANVAS}
              style={{ ...COVER, opacity: covered ? 0 : undefined, outlineOffset: -2 }}
              role={alt ? 'img' : undefined}
              aria-label={alt || undefined}
              tabIndex={props.controls === false || blank ? undefined : 0}
            >
              <Stage controller={controller} props={usable} backdrop={frame} onShown={() => setShown(true)} />
              <Boundary controller={controller} retries>
                <Suspense fallback={<Loading controller={controller} />}>{children}</Suspense>
              </Boundary>
            </Canvas>
          </Boundary>
          {covered && poster && !(blank && fallback) && <img src={poster} alt={blank ? (alt ?? '') : ''} style={POSTER} />}
          {blank && (fallback || !poster) && <div style={FALLBACK}>{fallback ?? alt}</div>}
          {overlay !== undefined && (
            <div style={OVERLAY}>
              <div style={OVERLAY_CONTENT}>{overlay}</div>
            </div>
          )}
        </div>
      </ControllerContext>
    </OfferContext>
  );
}

/** The controller of the provider above, if that is free, or else the viewer's own. */
function useViewerController(props: PathTracedSceneProps) {
  const offered = use(OfferContext);
  const [own] = useState(() => new Controller(props.denoise !== false));
  const [refused, setRefused] = useState(false);
  const controller = (!refused && offered) || own;
  const { valid, taken } = useRoot(NAME, controller, props, () => checkViewerProps(props));
  if (taken) setRefused(true);
  useEffect(() => {
    if (refused) console.warn(`${NAME}: the <PathTracerProvider> above follows another viewer. Give each viewer its own provider.`);
  }, [refused]);
  return { controller, valid };
}

/** Counts suspended children as a load. */
function Loading({ controller }: { controller: Controller }) {
  useLayoutEffect(() => controller.beginLoad(), [controller]);
  return null;
}
