/** How many pixels apart each step of the filter looks. The last one mends edges from neighbours that are clean by then. */
export const SPACINGS = [1, 2, 4, 8, 16, 1];
/** The weights are stored as whole multiples of this. */
export const WEIGHT_UNIT = 1 / 64;
/** The noise of coverage is overstated by this factor, except in training. Caught shadows lose their blotches, at about the same error. */
export const COVERAGE_DOUBT = 2.5;
/** A firefly is dimmed to this many times its brightest neighbour, before the steps. */
export const FIREFLY_LIMIT = 6;
/** Added to the guides' openness before transparency is divided by it. A lone sample's is all or nothing, and better blurred. */
export const leastOpenness = (guideSamples: number) => 2e-4 + (guideSamples > 0 ? 0.5 / guideSamples ** 3 : 0);
