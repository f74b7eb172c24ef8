import { prefersReducedMotion } from './useReducedMotion';

const FADE_MS = 300;

/** Fades `from` out and `to` in, then calls `onEnd`. Returns the function that cuts it short. */
export function crossFade(from: Element | null, to: Element, onEnd: () => void): () => void {
  const duration = prefersReducedMotion() ? 0 : FADE_MS;
  const leaving = from?.animate({ opacity: [1, 0] }, { duration, fill: 'forwards' });
  const arriving = to.animate({ opacity: [0, 1] }, duration);
  arriving.onfinish = onEnd;
  return () => {
    leaving?.cancel();
    arriving.cancel();
  };
}

/** Softens a canvas's step from raster to traced, with a short-lived copy of the old picture. */
export class CanvasFade {
  private cut?: () => void;

  /** Call it just before `canvas` is painted over. */
  begin(canvas: HTMLCanvasElement): void {
    this.dispose();
    const copy = Object.assign(document.createElement('canvas'), { width: canvas.width, height: canvas.height });
    copy.getContext('2d')?.drawImage(canvas, 0, 0);
    // Added, the two stay opaque throughout; laid over each other, they would let the page show through.
    Object.assign(copy.style, { position: 'absolute', inset: '0', width: '100%', height: '100%', pointerEvents: 'none', mixBlendMode: 'plus-lighter' });
    canvas.after(copy);
    const stop = crossFade(copy, canvas, () => this.dispose());
    this.cut = () => {
      stop();
      copy.remove();
      // Safari otherwise holds a canvas's memory long after.
      copy.width = 0;
    };
  }

  dispose(): void {
    this.cut?.();
    this.cut = undefined;
  }
}
