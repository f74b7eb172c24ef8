import type { Object3D } from 'three';

export type Phase = 'idle' | 'preparing' | 'rendering' | 'paused' | 'complete' | 'fallback';

export interface Status {
  phase: Phase;
  /** The most samples that any pixel has. */
  samples: number;
  /** From 0 to 1, toward whichever of `samples` and `noiseTarget` is nearer. */
  progress: number;
  /** Estimated noise of the noisiest region, as a share of the display's range. 1 until first measured. */
  noise: number;
}

export const IDLE_STATUS: Readonly<Status> = { phase: 'idle', samples: 0, progress: 0, noise: 1 };

/** Something in the scene that was left out or approximated. */
export interface Warning {
  code: string;
  message: string;
  object: Object3D;
}

export const logWarning = ({ message }: Warning) => console.warn(`react-path-traced: ${message}`);
