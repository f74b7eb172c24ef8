import type { CSSProperties } from 'react';
import type { Controller } from '../react/control/Controller';
import { usePublished } from '../react/hooks';
import { useReducedMotion } from './useReducedMotion';

/** So that the bar shows while there is nothing to measure yet. */
const LEAST_SHOWN = 0.04;

const BAR: CSSProperties = {
  position: 'absolute',
  insetInlineStart: 0,
  bottom: 0,
  height: 'var(--path-traced-progress-height, 2px)',
  background: 'var(--path-traced-progress-color, rgb(128 128 128 / 0.6))',
  pointerEvents: 'none',
};

/** Hidden from screen readers, which would otherwise report every step of every orbit. */
export function ProgressBar({ controller, starting, style }: { controller: Controller; starting: boolean; style?: CSSProperties }) {
  const { phase, progress } = usePublished(controller, ({ status }) => status);
  const busy = starting || phase === 'preparing' || phase === 'rendering';
  const calm = useReducedMotion();
  // The delay keeps a quick picture from flashing the bar.
  const transition = busy && !calm ? 'width 0.2s linear, opacity 0.2s 0.3s' : undefined;
  const width = `${100 * Math.max(progress, LEAST_SHOWN)}%`;
  return <div aria-hidden data-path-traced-progress="" style={{ ...BAR, transition, ...style, width, ...(!busy && { opacity: 0 }) }} />;
}
