import { Box3, type Color, Matrix4, Vector3 } from 'three';
import { KIND } from '../../layout/constants';
import type { Texels } from '../../layout/defineRecord';
import { placementRecord } from '../../layout/records';
import type { SurfaceKind } from '../../objects/ExactGeometry';
import type { Boxes } from '../trees/boxes';

export const SURFACE_KINDS: Record<SurfaceKind, number> = {
  sphere: KIND.SPHERE, tube: KIND.TUBE, cone: KIND.CONE, disk: KIND.DISK, plane: KIND.PLANE,
};

export const isFiniteMatrix = ({ elements }: Matrix4) => elements.every((value) => Math.abs(value) < 1e30);

const axes = [new Vector3(), new Vector3(), new Vector3()] as const;
const inverse = new Matrix4();
const bounds = new Box3();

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

const row = ({ elements }: Matrix4, i: number) => [elements[i], elements[i + 4], elements[i + 8], elements[i + 12]];

export function writePlacement(heap: Texels, address: number, matrix: Matrix4, tint: Color, links: { root: number; part: number; firstEmitter: number }): void {
  inverse.copy(matrix).invert();
  placementRecord.write(heap, address, {
    localFromWorldX: row(inverse, 0), localFromWorldY: row(inverse, 1), localFromWorldZ: row(inverse, 2),
    worldFromLocalX: row(matrix, 0), worldFromLocalY: row(matrix, 1), worldFromLocalZ: row(matrix, 2),
    root: links.root, part: links.part, firstEmitter: links.firstEmitter,
    size: Math.abs(matrix.determinant()),
    tint: tint.toArray(),
  });
}

export function readPlacement({ floats }: Texels, address: number): Matrix4 {
  const at = address * 4 + placementRecord.offsets.worldFromLocalX;
  return new Matrix4().fromArray([...floats.subarray(at, at + 12), 0, 0, 0, 1]).transpose();
}

/** Writes the world box of an exact shape, or of an instance of a tree that has `localBox`. */
export function placeBox(boxes: Boxes, index: number, kind: number, matrix: Matrix4, localBox?: Boxes): void {
  if (localBox) {
    bounds.min.fromArray(localBox);
    bounds.max.fromArray(localBox, 3);
    bounds.applyMatrix4(matrix);
  } else {
    for (let axis = 0; axis < 3; axis++) {
      const [x, y, z, center] = row(matrix, axis);
      const reach = kind === KIND.SPHERE ? Math.hypot(x, y, z) : kind >= KIND.DISK ? Math.hypot(x, y) : Math.hypot(x, z) + Math.abs(y);
      bounds.min.setComponent(axis, center - reach);
      bounds.max.setComponent(axis, center + reach);
    }
  }
  bounds.min.toArray(boxes, index * 6);
  bounds.max.toArray(boxes, index * 6 + 3);
}
