/** How many pixels apart each step of the filter looks. The last one mends edges from neighbours that are clean by then. */
export const SPACINGS = [1, 2, 4, 8, 16, 1];
/** The weights are stored as whole multiples of this. */
export const WEIGHT_UNIT = 1 / 64;
/** Except in training, the variance of coverage is scaled: up, so that caught shadows lose their blotches, but down within two pixels of an outline, so that contact shadows stay dark. */
export const DOUBTS = { COVERAGE_DOUBT: 6.25, CONTACT_DOUBT: 0.3 };
/** However far the filter is trusted, it counts for no more than the raw picture from this many samples on. */
export const EVEN_SAMPLES = 1024;
/** A firefly is dimmed to this many times its brightest neighbour, before the steps. */
export const FIREFLY_LIMIT = 6;
/** Added to the guides' openness before transparency is divided by it. A lone sample's is all or nothing, and better blurred. */
export const leastOpenness = (guideSamples: number) => 2e-4 + (guideSamples > 0 ? 0.5 / guideSamples ** 3 : 0);
