import { type Color, Matrix4, Vector3 } from 'three';
import { KIND } from '../../layout/constants';
import type { Texels } from '../../layout/defineRecord';
import { placementRecord } from '../../layout/records';
import type { SurfaceKind } from '../../objects/ExactGeometry';
import type { Boxes } from '../trees/boxes';

export const SURFACE_KINDS: Record<SurfaceKind, number> = {
  sphere: KIND.SPHERE, tube: KIND.TUBE, cone: KIND.CONE, disk: KIND.DISK, plane: KIND.PLANE,
};

export function isFiniteMatrix({ elements }: Matrix4): boolean {
  for (let i = 0; i < 16; i++) if (!(Math.abs(elements[i]) < 1e30)) return false;
  return true;
}

const axes = [new Vector3(), new Vector3(), new Vector3()] as const;

/** Gives an object that is scaled flat along one axis a hair of thickness. False if that leaves no inverse. */
export function makeInvertible(matrix: Matrix4): boolean {
  if (!isFiniteMatrix(matrix)) return false;
  if (matrix.determinantAffine() !== 0) return true;
  axes.forEach((axis, i) => axis.setFromMatrixColumn(matrix, i));
  const flat = axes.findIndex((axis) => axis.lengthSq() === 0);
  if (flat < 0) return false;
  const next = axes[(flat + 1) % 3];
  axes[flat].crossVectors(next, axes[(flat + 2) % 3]).setLength(1e-4 * next.length()).toArray(matrix.elements, flat * 4);
  return matrix.determinantAffine() !== 0;
}

const { localFromWorldX: INVERSE, worldFromLocalX: FORWARD, root: ROOT, part: PART, firstEmitter: FIRST_EMITTER, size: SIZE, tint: TINT } = placementRecord.offsets;

/** Writes a row of an affine matrix's inverse, given its first three numbers. */
function writeInverseRow(floats: Float32Array, at: number, elements: number[], x: number, y: number, z: number): void {
  floats[at] = x;
  floats[at + 1] = y;
  floats[at + 2] = z;
  floats[at + 3] = -(x * elements[12] + y * elements[13] + z * elements[14]);
}

/** Number by number, since for many thousands of instances `placementRecord.write` and a general inverse would take most of the time. */
export function writePlacement({ uints, floats }: Texels, address: number, matrix: Matrix4, tint: Color, root: number, part: number, firstEmitter: number): void {
  const at = address * 4;
  const e = matrix.elements;
  const determinant = matrix.determinantAffine();
  const scale = 1 / determinant;
  for (let row = 0; row < 3; row++) {
    // The cross product of the other two axes.
    const a = 4 * ((row + 1) % 3), b = 4 * ((row + 2) % 3);
    const x = e[a + 1] * e[b + 2] - e[a + 2] * e[b + 1], y = e[a + 2] * e[b] - e[a] * e[b + 2], z = e[a] * e[b + 1] - e[a + 1] * e[b];
    writeInverseRow(floats, at + INVERSE + 4 * row, e, scale * x, scale * y, scale * z);
    const to = at + FORWARD + 4 * row;
    floats[to] = e[row];
    floats[to + 1] = e[row + 4];
    floats[to + 2] = e[row + 8];
    floats[to + 3] = e[row + 12];
  }
  uints[at + ROOT] = root;
  uints[at + PART] = part;
  uints[at + FIRST_EMITTER] = firstEmitter;
  floats[at + SIZE] = Math.abs(determinant);
  floats[at + TINT] = tint.r;
  floats[at + TINT + 1] = tint.g;
  floats[at + TINT + 2] = tint.b;
}

export function readPlacement({ floats }: Texels, address: number): Matrix4 {
  const at = address * 4 + FORWARD;
  return new Matrix4().fromArray([...floats.subarray(at, at + 12), 0, 0, 0, 1]).transpose();
}

/** Writes the world box of an exact shape, or of an instance of a tree that has `localBox`. */
export function placeBox(boxes: Boxes, index: number, kind: number, { elements }: Matrix4, localBox?: Boxes): void {
  for (let axis = 0; axis < 3; axis++) {
    let center = elements[axis + 12];
    let reach = 0;
    if (localBox) {
      for (let i = 0; i < 3; i++) {
        center += (elements[axis + 4 * i] * (localBox[i + 3] + localBox[i])) / 2;
        reach += (Math.abs(elements[axis + 4 * i]) * (localBox[i + 3] - localBox[i])) / 2;
      }
    } else {
      const [x, y, z] = [elements[axis], elements[axis + 4], elements[axis + 8]];
      reach = kind === KIND.SPHERE ? Math.hypot(x, y, z) : kind >= KIND.DISK ? Math.hypot(x, y) : Math.hypot(x, z) + Math.abs(y);
    }
    boxes[index * 6 + axis] = center - reach;
    boxes[index * 6 + axis + 3] = center + reach;
  }
}
