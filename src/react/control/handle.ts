import type { Status } from '../../state/status';
import type { BlobOptions } from '../../tracer/capture/options';
import type { Cost } from '../../tracer/cost';
import type { Pixels } from '../../tracer/PathTracer';
import type { CameraOptions } from './pose';

/** Commands one viewer. It keeps its identity for the viewer's life. */
export interface PathTracerHandle {
  /** The status right now. `useRenderStatus()` follows it. */
  readonly status: Status;
  /** Drops the samples and starts again. Changes to the scene never need this. */
  restart(): void;
  /** Stops sampling and keeps the picture. */
  pause(): void;
  resume(): void;
  /**
   * Resolves once the scene as last rendered by React is finished, its models and environments included. It waits through a
   * pause, and rejects after a failed load or a bad prop, in `'fallback'`, and on unmount.
   */
  whenComplete(): Promise<void>;
  /** The current view as linear premultiplied RGBA, before exposure and tone mapping, bottom row first. */
  readPixels(): Promise<Pixels>;
  /** Counts the work of a few samples of the current view. */
  measureCost(): Promise<Cost>;
  /** The picture with its background: as shown or, given a size, traced afresh to the end without disturbing the view. */
  toBlob(options?: BlobOptions): Promise<Blob>;
  /** Moves the camera. What is left out stays as it is. */
  setCamera(camera: CameraOptions): void;
  /** Returns the camera to where it began. */
  resetCamera(): void;
}
