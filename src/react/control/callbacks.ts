import type { Status, Warning } from '../../state/status';

export interface Callbacks {
  /** Receives the status a few times a second, and at each change of phase. */
  onProgress?: (status: Status) => void;
  /** Fires once for each finished picture. */
  onComplete?: (status: Status) => void;
  /**
   * Something in the scene was left out or approximated.
   * @default console.warn
   */
  onWarning?: (warning: Warning) => void;
  /**
   * A bad prop, a failed load (with its `url`), or a device that cannot trace.
   * @default console.error
   */
  onError?: (error: Error & { url?: string }) => void;
}

/** Calls the app's code. A throw would otherwise stop R3F's one frame loop, and with it every canvas on the page. */
export function notify<T>(callback: ((value: T) => void) | undefined, value: T): void {
  try {
    callback?.(value);
  } catch (error) {
    reportError(error);
  }
}
