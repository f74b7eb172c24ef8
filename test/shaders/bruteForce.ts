import { Box3, InstancedMesh, Matrix4, Mesh, type Object3D, type Ray, Vector3 } from 'three';
import type { ExactGeometry, SurfaceKind } from '../../src/objects/ExactGeometry';

/** The distances at which a ray, whose direction may have any length, meets something. */
type Crossings = (origin: Vector3, direction: Vector3) => number[];

function roots(a: number, halfB: number, c: number): number[] {
  const root = Math.sqrt(halfB * halfB - a * c);
  return [(-halfB - root) / a, (-halfB + root) / a];
}

/** A surface around Y whose radius is `middle + slope * y`. */
const revolved = (middle: number, slope: number): Crossings => (o, d) => {
  const [radius, growth] = [middle + slope * o.y, slope * d.y];
  return roots(d.x ** 2 + d.z ** 2 - growth ** 2, o.x * d.x + o.z * d.z - radius * growth, o.x ** 2 + o.z ** 2 - radius ** 2).filter((t) => Math.abs(o.y + t * d.y) <= 1);
};

const SURFACES: Record<SurfaceKind, Crossings> = {
  sphere: (o, d) => roots(d.lengthSq(), o.dot(d), o.lengthSq() - 1),
  tube: revolved(1, 0),
  cone: revolved(0.5, -0.5),
  disk: (o, d) => [-o.z / d.z].filter((t) => Math.hypot(o.x + t * d.x, o.y + t * d.y) <= 1),
  plane: (o, d) => [-o.z / d.z],
};

function copiesOf(mesh: Mesh): Matrix4[] {
  if (!(mesh instanceof InstancedMesh)) return [mesh.matrixWorld];
  return Array.from({ length: mesh.count }, (_, i) => new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * i).premultiply(mesh.matrixWorld));
}

function distancesTo({ geometry }: Mesh, matrix: Matrix4): (ray: Ray) => number[] {
  const { surfaces } = geometry as Partial<ExactGeometry>;
  if (surfaces) {
    const inverses = surfaces.map(({ geometryFromSurface }) => matrix.clone().multiply(geometryFromSurface).invert());
    return ({ origin, direction }) => surfaces.flatMap(({ kind }, i) => {
      return SURFACES[kind](origin.clone().applyMatrix4(inverses[i]), direction.clone().applyMatrix4(inverses[i].clone().setPosition(0, 0, 0)));
    });
  }
  const { position } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
  const corners = Array.from({ length: position.count }, (_, i) => new Vector3().fromBufferAttribute(position, i).applyMatrix4(matrix));
  const [box, point] = [new Box3().setFromPoints(corners), new Vector3()];
  box.expandByScalar(0.01 * box.min.distanceTo(box.max));
  return (ray) => {
    const distances = [];
    for (let i = ray.intersectsBox(box) ? 0 : Infinity; i < corners.length; i += 3) {
      if (ray.intersectTriangle(corners[i], corners[i + 1], corners[i + 2], false, point)) distances.push(point.distanceTo(ray.origin));
    }
    return distances;
  };
}

/** In double precision and with no tree: the distance to the nearest surface, or Infinity. */
export function bruteForce(root: Object3D): (ray: Ray) => number {
  const targets: ((ray: Ray) => number[])[] = [];
  root.traverse((object) => object instanceof Mesh && targets.push(...copiesOf(object).map((matrix) => distancesTo(object, matrix))));
  return (ray) => Math.min(...targets.flatMap((target) => target(ray)).filter((t) => t > 0));
}
