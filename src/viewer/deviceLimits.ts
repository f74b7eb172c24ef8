/** What a viewer may trace, and what all viewers together may hold. A phone kills a page that takes too much, with no error to catch. */
export function deviceLimits(): { pixels: number; bytes: number } {
  return matchMedia('(pointer: coarse)').matches ? { pixels: 1e6, bytes: 150e6 } : { pixels: 2.1e6, bytes: 1500e6 };
}
