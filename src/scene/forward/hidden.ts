import { type Box3, Ray, Vector3 } from 'three';
import type { Source } from './Source';

const DIRECTIONS = Array.from({ length: 48 }, (_, i) => new Vector3().setFromSphericalCoords(1, Math.acos(1 - (i + 0.5) / 24), i * 2.39996));
/** A light just above an open floor sends half of its light there, and gains nothing. */
const LEAST_CAUGHT = 0.6;

/** Whether most of a source's light lands within `near` of it, as a bulb's does in its shade. It goes by boxes, so it may be wrong, at a cost in speed only. */
export function isHidden(source: Source, boxes: Box3[], near: number): boolean {
  const nearby = boxes.filter((box) => box.distanceToPoint(source.center) < near);
  const [ray, point] = [new Ray(source.center), new Vector3()];
  let [caught, total] = [0, 0];
  for (const direction of nearby.length > 0 ? DIRECTIONS : []) {
    ray.direction = direction;
    const intensity = source.intensityToward(direction);
    total += intensity;
    if (nearby.some((box) => ray.intersectBox(box, point) && point.distanceTo(source.center) < near)) caught += intensity;
  }
  return caught > LEAST_CAUGHT * total;
}
