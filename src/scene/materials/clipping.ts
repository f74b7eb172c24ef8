import type { Material, Plane, WebGLRenderer } from 'three';

export type Clipping = Pick<WebGLRenderer, 'clippingPlanes' | 'localClippingEnabled'>;

const UNCLIPPED = { planes: [], cutting: 0 };

/** The first `cutting` planes each cut a material away. The rest cut it only where all of them would. */
export function clippingPlanesOf(material: Material, { clippingPlanes, localClippingEnabled }: Clipping): { planes: Plane[]; cutting: number } {
  const own = localClippingEnabled && material.clippingPlanes;
  if (!own && clippingPlanes.length === 0) return UNCLIPPED;
  const planes = clippingPlanes.concat(own || []);
  return { planes, cutting: material.clipIntersection ? clippingPlanes.length : planes.length };
}
