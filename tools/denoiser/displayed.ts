/** The curve that errors are measured after. `floor` keeps its slope finite at black. */
export const displayed = (linear: number, floor: number) => ((Math.max(linear, 0) + floor) / (1 + Math.max(linear, 0) + floor)) ** (1 / 2.2);

/** The slope of that curve, where it gave `shown`. */
export const slopeOf = (linear: number, floor: number, shown: number) => shown / (2.2 * (Math.max(linear, 0) + floor) * (1 + Math.max(linear, 0) + floor));
