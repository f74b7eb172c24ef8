import type { Material, Plane, WebGLRenderer } from 'three';

export type Clipping = Pick<WebGLRenderer, 'clippingPlanes' | 'localClippingEnabled'>;

/** The planes that each cut a material away, and those that cut it only where all of them would. */
export function clippingPlanesOf(material: Material, { clippingPlanes, localClippingEnabled }: Clipping): { cutting: Plane[]; cornering: Plane[] } {
  const own = (localClippingEnabled && material.clippingPlanes) || [];
  return material.clipIntersection ? { cutting: clippingPlanes, cornering: own } : { cutting: [...clippingPlanes, ...own], cornering: [] };
}
