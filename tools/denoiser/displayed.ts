import { display } from '../../bench/measures';

const raised = (linear: number, floor: number) => Math.max(linear, 0) + floor;

/** A picture after the curve that errors are measured by. `floor` keeps its slope finite at black. */
export const shownOf = (picture: Float32Array, floor: number) => picture.map((linear) => display(raised(linear, floor)));

/** The slope of that curve, where it gave `shown`. */
export const slopeOf = (linear: number, floor: number, shown: number) => shown / (2.2 * raised(linear, floor) * (1 + raised(linear, floor)));
