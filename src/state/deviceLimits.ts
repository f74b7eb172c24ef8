/**
 * What a viewer may trace, what all viewers together may hold, and the side of a capture's tile. A phone kills a page that takes
 * too much, with no error to catch.
 */
export function deviceLimits(): { pixels: number; bytes: number; tile: number } {
  return globalThis.matchMedia?.('(pointer: coarse)').matches ? { pixels: 1e6, bytes: 150e6, tile: 512 } : { pixels: 2.1e6, bytes: 1500e6, tile: 768 };
}
