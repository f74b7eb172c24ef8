import { type Matrix4, Vector3 } from 'three';
import { FLAG, KIND } from '../../layout/constants';
import type { Texels } from '../../layout/defineRecord';
import type { Part } from '../geometry/Part';
import { readPlacement } from '../geometry/placements';
import { addressOf, kindOf } from '../geometry/TopLevel';
import { localCluster } from './clusters';
import { type Emitter, meanOf } from './Emitter';

const BOTH_SIDES = FLAG.FRONT | FLAG.BACK;

function flatCluster(points: Vector3[], intensity: number, normal: Vector3, sides: number) {
  return localCluster(points, intensity, normal.clone().setLength(sides === FLAG.BACK ? -1 : 1), 0, sides === BOTH_SIDES);
}

function triangleEmitter(part: Part, radiance: number[], triangle: number, matrix: Matrix4 | null): Emitter {
  const corners = part.packed!.corners(triangle).map((corner) => (matrix ? corner.applyMatrix4(matrix) : corner));
  const [x, y] = [1, 2].map((i) => corners[i].clone().sub(corners[0]));
  const areaNormal = x.clone().cross(y).multiplyScalar(matrix && matrix.determinant() < 0 ? -0.5 : 0.5);
  const sides = part.flags & BOTH_SIDES;
  return {
    cluster: flatCluster(corners, meanOf(radiance) * part.material.glow * areaNormal.length(), areaNormal, sides),
    record: {
      kind: KIND.TRIANGLE, flags: sides, radiance, part: part.record.address, triangle: part.packed!.triangleAddress(triangle),
      origin: corners[0].toArray(), axisX: x.toArray(), axisY: y.toArray(), axisZ: areaNormal.toArray(),
    },
  };
}

function shapeEmitter(part: Part, radiance: number[], kind: number, matrix: Matrix4): Emitter {
  const [x, y, z, center] = [0, 1, 2, 3].map((column) => new Vector3().setFromMatrixColumn(matrix, column));
  const size = x.lengthSq();
  const deviations = [y.lengthSq() - size, z.lengthSq() - size, x.dot(y), y.dot(z), z.dot(x)];
  const round = kind === KIND.SPHERE && deviations.every((value) => Math.abs(value) < 1e-6 * size);
  const sides = part.flags & BOTH_SIDES;
  const corners = [-1, 1].flatMap((u) => [-1, 1].flatMap((v) => (kind === KIND.DISK ? [0] : [-1, 1]).map((w) => new Vector3(u, v, w).applyMatrix4(matrix))));

  const faces = [x.clone().cross(y), y.clone().cross(z), z.clone().cross(x)];
  const brightness = Math.PI * meanOf(radiance) * part.material.glow;
  const cluster = kind === KIND.DISK
    ? flatCluster(corners, brightness * faces[0].length(), faces[0].clone().multiplyScalar(Math.sign(matrix.determinant())), sides)
    // An endless plane cannot be sampled; scattered rays find it well enough.
    : localCluster(corners, kind === KIND.PLANE ? 0 : brightness * meanOf(faces.map((face) => face.length())));
  if (round) cluster.radius = Math.sqrt(size);
  return {
    cluster,
    record: {
      kind, flags: sides | (round ? FLAG.ROUND : 0), radiance, part: part.record.address, triangle: 0,
      origin: center.toArray(), axisX: x.toArray(), axisY: y.toArray(), axisZ: z.toArray(),
    },
  };
}

/** One emitter for each triangle or exact surface of a part that gives off `radiance`, in the order in which the shader counts them. */
export function surfaceEmitters(heap: Texels, part: Part, radiance: number[]): Emitter[] {
  return part.references.flatMap((reference) => {
    const kind = kindOf(reference);
    const matrix = kind >= KIND.INSTANCE ? readPlacement(heap, addressOf(reference)) : null;
    if (!part.packed) return [shapeEmitter(part, radiance, kind, matrix!)];
    return Array.from({ length: part.packed.set.triangleCount }, (_, triangle) => triangleEmitter(part, radiance, triangle, matrix));
  });
}
