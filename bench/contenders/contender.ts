import type { Picture } from '../picture';
import type { Stage } from '../stage';

/** A tracer that already has one sample. */
export interface Run {
  /** Where that is not the stage's renderer. */
  device?: string;
  readonly samples: number;
  /** Adds samples, flat out. */
  traceFor(seconds: number): Promise<void>;
  read(): Promise<Picture>;
}

/** Constructs a tracer, and resolves once its first sample has been read back. */
export type Start = (stage: Stage, seed: number) => Promise<Run>;
