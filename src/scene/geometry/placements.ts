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
const inverse = new Matrix4();

/** Gives an object that is scaled flat along one axis a hair of thickness. False if that leaves no inverse. */
export function makeInvertible(matrix: Matrix4): boolean {
  if (!isFiniteMatrix(matrix)) return false;
  if (matrix.determinant() !== 0) return true;
  axes.forEach((axis, i) => axis.setFromMatrixColumn(matrix, i));
  const flat = axes.findIndex((axis) => axis.lengthSq() === 0);
  if (flat < 0) return false;
  const next = axes[(flat + 1) % 3];
  axes[flat].crossVectors(next, axes[(flat + 2) % 3]).setLength(1e-4 * next.length()).toArray(matrix.elements, flat * 4);
  return matrix.determinant() !== 0;
}

const { offsets } = placementRecord;

function writeRows(floats: Float32Array, at: number, { elements }: Matrix4): void {
  for (let row = 0; row < 3; row++) for (let column = 0; column < 4; column++) floats[at + row * 4 + column] = elements[column * 4 + row];
}

/** Field by field, since `placementRecord.write` would make garbage for each of many thousands of instances. */
export function writePlacement({ uints, floats }: Texels, address: number, matrix: Matrix4, tint: Color, root: number, part: number, firstEmitter: number): void {
  const at = address * 4;
  writeRows(floats, at + offsets.localFromWorldX, inverse.copy(matrix).invert());
  writeRows(floats, at + offsets.worldFromLocalX, matrix);
  uints[at + offsets.root] = root;
  uints[at + offsets.part] = part;
  uints[at + offsets.firstEmitter] = firstEmitter;
  floats[at + offsets.size] = Math.abs(matrix.determinant());
  tint.toArray(floats, at + offsets.tint);
}

export function readPlacement({ floats }: Texels, address: number): Matrix4 {
  const at = address * 4 + offsets.worldFromLocalX;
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
