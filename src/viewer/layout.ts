import type { CSSProperties } from 'react';
import { type ColorValue, toColor } from '../react/values';

export const COVER: CSSProperties = { position: 'absolute', inset: 0, width: '100%', height: '100%' };

/** Gives the frame its default shape from within, so that any size set on the frame itself wins, even by a class. `PageColor` reads its colour. */
export const STRUT: CSSProperties = { width: '100vw', maxWidth: '100%', maxHeight: '100%', aspectRatio: '4 / 3', color: 'Canvas' };

/** Holds the canvas beneath its own focus ring, and keeps the z-indices of hotspots from the page. */
export const VIEW: CSSProperties = { ...COVER, isolation: 'isolate', outlineOffset: -2 };
export const PICTURE: CSSProperties = { ...COVER, pointerEvents: 'none' };
export const UNSEEN: CSSProperties = { position: 'absolute', top: 0, width: 1, height: 1, overflow: 'hidden', clipPath: 'inset(50%)', userSelect: 'none' };

export const POSTER: CSSProperties = { ...PICTURE, objectFit: 'contain' };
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
