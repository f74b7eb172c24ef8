import type { CSSProperties } from 'react';
import { type ColorValue, toColor } from '../react/values';

export const COVER: CSSProperties = { position: 'absolute', inset: 0, width: '100%', height: '100%' };

/** Gives the frame its default shape from within, so that any size set on the frame itself wins, even by a class. */
export const STRUT: CSSProperties = { width: '100vw', maxWidth: '100%', maxHeight: '100%', aspectRatio: '4 / 3' };

export const POSTER: CSSProperties = { ...COVER, objectFit: 'contain', pointerEvents: 'none' };
export const FALLBACK: CSSProperties = { ...COVER, display: 'grid', placeItems: 'center' };

/** The overlay has no box of its own, so the pointer reaches the canvas wherever its content is not. */
export const OVERLAY: CSSProperties = { position: 'absolute', inset: 0, pointerEvents: 'none' };
export const OVERLAY_CONTENT: CSSProperties = { display: 'contents', pointerEvents: 'auto' };

export function frameStyle(className: string | undefined, style: CSSProperties = {}, background?: ColorValue): CSSProperties {
  // An inline size would overrule the class's.
  const fill = className ? {} : { width: '100%', height: (style.aspectRatio ?? style.width) === undefined ? '100%' : undefined };
  const backgroundColor = background === undefined || typeof background === 'string' ? background : toColor(background).getStyle();
  return { position: 'relative', overflow: 'hidden', ...fill, ...style, ...(backgroundColor && { backgroundColor }) };
}
