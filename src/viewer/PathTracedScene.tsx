import { use, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { ControllerContext, OfferContext } from '../react/control/context';
import { Controller } from '../react/control/Controller';
import { engine, useLazyModule } from '../react/control/LazyModule';
import { useRoot } from '../react/control/useRoot';
import { usePublished } from '../react/hooks';
import { Lazy } from '../state/Lazy';
import { Boundary } from './Boundary';
import { crossFade } from './fade';
import { FALLBACK, frameStyle, OVERLAY, OVERLAY_CONTENT, PICTURE, POSTER, STRUT, UNSEEN, VIEW } from './layout';
import { ProgressBar } from './ProgressBar';
import { checkViewerProps, NAME, type PathTracedSceneProps } from './props';
import { type ViewerStrings, withEnglish } from './strings';
import { useInView } from './useInView';

/** A lazy viewer starts this far from the viewport. */
const HEAD_START = '300px';

const viewport = /* @__PURE__ */ new Lazy(() => {
  // Alongside. If it fails, the root that needs it tries again and reports that.
  engine.load().catch(() => {});
  return import('./Viewport');
});

/** A path-traced picture of its children, as easy to put on a page as an image. Any number of them share one WebGL context. */
export function PathTracedScene(props: PathTracedSceneProps) {
  const { children, overlay, alt, poster, fallback, className, style, loading = 'lazy', progressBar = true } = props;
  const { controller, valid } = useViewerController(props);
  const usable = valid ? props : undefined;
  const strings = withEnglish(usable?.strings);
  const blank = usePublished(controller, (published) => published.blank);
  const asked = usePublished(controller, (published) => published.asked);
  const frame = useRef<HTMLDivElement>(null);
  const view = useRef<HTMLDivElement>(null);
  const image = useRef<HTMLImageElement>(null);

  const near = useInView(frame, HEAD_START);
  const onScreen = useInView(frame);
  const [started, setStarted] = useState(false);
  if (!started && (near || asked || loading === 'eager')) setStarted(true);
  const loaded = useLazyModule(controller, viewport, started);

  const [reveal, setReveal] = useState<'waiting' | 'fading' | 'done'>('waiting');
  // Whoever awaits the picture may take a screenshot at once.
  const onShown = () => setReveal(poster && !controller.awaited ? 'fading' : 'done');
  useLayoutEffect(() => {
    if (reveal === 'fading') return crossFade(image.current, view.current!, () => setReveal('done'));
  }, [reveal]);
  const waiting = reveal === 'waiting';
  const showsPoster = blank ? !fallback : reveal !== 'done';

  return (
    <OfferContext value={null}>
      <ControllerContext value={controller}>
        <div ref={frame} className={className} style={frameStyle(className, style, usable?.background)}>
          <div style={STRUT} />
          {poster && showsPoster && <img ref={image} src={poster} alt={blank ? (alt ?? '') : ''} loading={usable && loading} style={POSTER} />}
          <div ref={view} style={VIEW} {...(!blank && isOrbitable(props) && orbitableRole(alt, strings))}>
            {alt && !blank && <div role="img" aria-label={alt} style={PICTURE} />}
            <Boundary controller={controller}>
              {loaded && (
                <loaded.Viewport {...{ controller, frame, view, near, onScreen, onShown }} props={usable} covered={blank || (!!poster && waiting)}>
                  {children}
                </loaded.Viewport>
              )}
            </Boundary>
          </div>
          {blank && (fallback || !poster) && <div style={FALLBACK}>{fallback ?? alt}</div>}
          {usable && progressBar && <ProgressBar controller={controller} starting={started && waiting && !blank} style={progressBar === true ? undefined : progressBar} />}
          <div role="status" style={UNSEEN}>
            {blank ? strings.failed : started && (waiting ? strings.loading : strings.ready)}
          </div>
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

const isOrbitable = ({ controls = true }: PathTracedSceneProps) => controls === true || (controls && controls.enabled !== false);

/** Screen readers keep the arrow keys for themselves, except in an application. */
const orbitableRole = (alt: string | undefined, { role, instructions }: ViewerStrings) => ({
  role: 'application',
  tabIndex: 0,
  'aria-label': alt || role,
  'aria-roledescription': role,
  'aria-description': instructions,
});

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
