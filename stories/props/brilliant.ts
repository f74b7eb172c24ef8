import { MathUtils, Vector3 } from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';

/** The slope of the facets below the girdle. Turned by this, a stone lies on one of them. */
export const PAVILION = MathUtils.degToRad(40.75);
const CROWN = MathUtils.degToRad(34.5);
const GIRDLE = 0.04;
const EIGHTH = Math.PI / 4;

const ring = (radius: number, y: number, turn = 0) => Array.from({ length: 8 }, (_, i) => new Vector3().setFromCylindricalCoords(radius, i * EIGHTH + turn, y));
const pavilionAt = (radius: number) => radius * Math.tan(PAVILION);
const crownAt = (radius: number) => pavilionAt(1) + GIRDLE + (1 - radius) * Math.tan(CROWN);
/** Corners that lie where two main facets meet. */
const between = (radius: number, heightAt: (radius: number) => number) => ring(radius, heightAt(radius * Math.cos(EIGHTH / 2)), EIGHTH / 2);

/** A round brilliant of radius 1, standing on its point. */
export const brilliant = new ConvexGeometry([
  new Vector3(),
  ...between(0.25, pavilionAt),
  ...[0, EIGHTH / 2].flatMap((turn) => [...ring(1, pavilionAt(1), turn), ...ring(1, crownAt(1), turn)]),
  ...between(0.76, crownAt),
  ...ring(0.56, crownAt(0.56)),
]);
