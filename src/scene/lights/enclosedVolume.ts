import { Vector3 } from 'three';

const TOLERANCE = 1e-3;

/**
 * The volume inside triangles, negative if they face inward, or 0 if they are not closed.
 * Over a closed surface normals add up to nothing, and their outer products with position to the volume times the identity.
 */
export function enclosedVolume(triangles: Vector3[][]): number {
  const [normal, edge, center, normals] = [0, 1, 2, 3].map(() => new Vector3());
  const moments = [0, 1, 2].map(() => new Vector3());
  let area = 0;
  for (const [a, b, c] of triangles) {
    normal.subVectors(b, a).cross(edge.subVectors(c, a)).multiplyScalar(0.5);
    center.addVectors(a, b).add(c).divideScalar(3).sub(triangles[0][0]);
    area += normal.length();
    normals.add(normal);
    moments.forEach((moment, axis) => moment.addScaledVector(center, normal.getComponent(axis)));
  }
  const volume = moments[0].x;
  const isIsotropic = moments.every((moment, axis) => moment.distanceTo(edge.set(0, 0, 0).setComponent(axis, volume)) < TOLERANCE * Math.abs(volume));
  return isIsotropic && normals.length() < TOLERANCE * area ? volume : 0;
}
