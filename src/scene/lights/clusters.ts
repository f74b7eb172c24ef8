import { Box3, Vector3 } from 'three';
import type { Cluster } from './Emitter';

const UP = new Vector3(0, 1, 0);

/** A light within the box of `points`. With no `axis` it shines all ways. */
export function localCluster(points: Vector3[], intensity: number, axis?: Vector3, spread = 0, twoSided = false): Cluster {
  const box = new Box3().setFromPoints(points);
  const center = box.getCenter(new Vector3());
  const radius = Math.max(...points.map((point) => point.distanceTo(center)));
  return { center, extent: box.max.sub(center), radius, axis: axis ?? UP, spread: axis ? spread : Math.PI, twoSided, intensity, distant: false };
}

/** With no `direction` it lies all around. */
export function distantCluster(intensity: number, direction?: Vector3): Cluster {
  return { center: direction ?? UP, extent: new Vector3(), radius: direction ? 0 : Math.PI, axis: UP, spread: Math.PI, twoSided: false, intensity, distant: true };
}

/** The narrowest cone around two others. */
function mergeCones(a: Vector3, spreadA: number, b: Vector3, spreadB: number): [Vector3, number] {
  const gap = a.angleTo(b);
  if (Math.min(gap + spreadB, Math.PI) <= spreadA) return [a, spreadA];
  if (Math.min(gap + spreadA, Math.PI) <= spreadB) return [b, spreadB];
  const spread = (spreadA + gap + spreadB) / 2;
  const pivot = a.clone().cross(b);
  if (spread >= Math.PI || (pivot.lengthSq() < 1e-12 && gap > 1)) return [a, Math.PI];
  return [a.clone().applyAxisAngle(pivot.normalize(), spread - spreadA), spread];
}

/** Both are distant, or neither is. */
export function mergeClusters(a: Cluster, b: Cluster): Cluster {
  const intensity = a.intensity + b.intensity;
  if (a.distant) {
    const [center, radius] = mergeCones(a.center, a.radius, b.center, b.radius);
    return { ...a, center, radius, intensity };
  }
  const low = a.center.clone().sub(a.extent).min(b.center.clone().sub(b.extent));
  const high = a.center.clone().add(a.extent).max(b.center.clone().add(b.extent));
  const center = low.add(high).multiplyScalar(0.5);
  const extent = high.sub(center);
  const radius = Math.min(extent.length(), Math.max(center.distanceTo(a.center) + a.radius, center.distanceTo(b.center) + b.radius));
  const twoSided = a.twoSided || b.twoSided;
  const [axis, spread] = mergeCones(a.axis, a.spread, twoSided && a.axis.dot(b.axis) < 0 ? b.axis.clone().negate() : b.axis, b.spread);
  return { center, extent, radius, axis, spread, twoSided, intensity, distant: false };
}
