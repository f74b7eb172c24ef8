import { type Matrix4, Vector3 } from 'three';
import { addressOf, FLAG, KIND, kindOf, SLOT } from '../../layout/constants';
import type { Texels } from '../../layout/defineRecord';
import type { Part } from '../geometry/Part';
import { readPlacement } from '../geometry/placements';
import { eachInChunks, inChunks, SMALL_CHUNK, type Steps } from '../steps';
import { localCluster } from './clusters';
import { enclosedVolume } from './enclosedVolume';
import { type Emitter, meanOf } from './Emitter';

const BOTH_SIDES = FLAG.FRONT | FLAG.BACK;

function flatCluster(points: Vector3[], intensity: number, normal: Vector3, sides: number) {
  return localCluster(points, intensity, normal.clone().setLength(sides === FLAG.BACK ? -1 : 1), 0, sides === BOTH_SIDES);
}

function triangleEmitter(part: Part, radiance: number[], triangle: number, corners: Vector3[], handedness: number, sides: number): Emitter {
  const [x, y] = [1, 2].map((i) => corners[i].clone().sub(corners[0]));
  const areaNormal = x.clone().cross(y).multiplyScalar(0.5 * handedness);
  return {
    cluster: flatCluster(corners, meanOf(radiance) * part.material.glow * areaNormal.length(), areaNormal, sides),
    record: {
      kind: KIND.TRIANGLE, flags: sides, radiance, part: part.record.address, triangle: part.packed!.triangleAddress(triangle),
      origin: corners[0].toArray(), axisX: x.toArray(), axisY: y.toArray(), axisZ: areaNormal.toArray(),
    },
  };
}

function shapeEmitter(part: Part, radiance: number[], kind: number, matrix: Matrix4, sides: number): Emitter {
  const [x, y, z, center] = [0, 1, 2, 3].map((column) => new Vector3().setFromMatrixColumn(matrix, column));
  const size = x.lengthSq();
  const deviations = [y.lengthSq() - size, z.lengthSq() - size, x.dot(y), y.dot(z), z.dot(x)];
  const round = kind === KIND.SPHERE && deviations.every((value) => Math.abs(value) < 1e-6 * size);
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

export const emitterCountOf = ({ references, packed }: Part) => references.length * (packed?.set.triangleCount ?? 1);

/** The inside of a closed, opaque emitter lights nothing outside it. Scattered rays find it for whatever is in there. */
export const hidesInside = ({ flags, material: { planes, maps } }: Part) =>
  (flags & (BOTH_SIDES | FLAG.GLASS | FLAG.BLENDED | FLAG.CUT_OUT)) === BOTH_SIDES && planes.length === 0 && !maps.some(({ slot }) => slot === SLOT.EMISSION);

/** One emitter for each triangle or exact surface of a part that gives off `radiance`, in the order in which the shader counts them. */
export function* surfaceEmitters(heap: Texels, part: Part, radiance: number[]): Steps<Emitter[]> {
  const { flags, packed, source } = part;
  const sides = flags & BOTH_SIDES;
  const isOpaque = hidesInside(part);
  const emitters: Emitter[] = [];
  if (!packed) {
    yield* eachInChunks(part.references, (reference) => {
      const kind = kindOf(reference);
      const isClosed = kind === KIND.SPHERE || (source as unknown[]).length > 1;
      emitters.push(shapeEmitter(part, radiance, kind, readPlacement(heap, addressOf(reference)), isOpaque && isClosed ? FLAG.FRONT : sides));
    });
    return emitters;
  }
  for (const reference of part.references) {
    const matrix = kindOf(reference) >= KIND.INSTANCE ? readPlacement(heap, addressOf(reference)) : null;
    const triangles: Vector3[][] = [];
    yield* inChunks(packed.set.triangleCount, (from, to) => {
      for (let i = from; i < to; i++) triangles.push(packed.corners(i).map((corner) => (matrix ? corner.applyMatrix4(matrix) : corner)));
    }, SMALL_CHUNK);
    const handedness = matrix && matrix.determinant() < 0 ? -1 : 1;
    const volume = isOpaque ? handedness * enclosedVolume(triangles) : 0;
    const lit = volume > 0 ? FLAG.FRONT : volume < 0 ? FLAG.BACK : sides;
    yield* eachInChunks(triangles, (corners, i) => emitters.push(triangleEmitter(part, radiance, i, corners, handedness, lit)));
  }
  return emitters;
}
