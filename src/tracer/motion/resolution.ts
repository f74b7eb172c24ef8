import { GUIDE_COST } from '../schedule';

/** In samples, for one pixel. They need only be in rough proportion, since whole frames are timed. */
const [DENOISE_COST, JOIN_COST] = [2, 0.4];
/** Beyond the last, the passes at full resolution take nearly all the time. */
const DIVISORS = [1, 2, 3, 4];
/** A finer step than the last frame's must fit in this share of the budget, so that the two do not alternate. */
const HEADROOM = 0.8;

/** The work for each pixel of a frame whose sides are traced `divisor` times more coarsely. Each has further guides: finer, or of more samples. */
export function costOf(divisor: number): number {
  return (1 + GUIDE_COST + DENOISE_COST) / divisor ** 2 + GUIDE_COST + JOIN_COST;
}

/** The finest divisor whose cost is within `budget`, or else the coarsest if that is within `limit`. Null if the device is too slow. */
export function chooseDivisor(budget: number, limit: number, last: number | null): number | null {
  const coarsest = DIVISORS.at(-1)!;
  const fits = (divisor: number) => costOf(divisor) <= budget * (last && divisor < last ? HEADROOM : 1);
  return DIVISORS.find(fits) ?? (costOf(coarsest) <= limit ? coarsest : null);
}
