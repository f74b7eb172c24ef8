import { Box3, type Camera, Matrix4, type Mesh, type OrthographicCamera, Vector3 } from 'three';
import { KIND } from '../../layout/constants';
import type { ExactGeometry } from '../../objects/ExactGeometry';
import { SURFACE_KINDS } from '../geometry/placements';
import type { Warn } from '../warnings';

/** A sphere, tube or cone or, for `KIND.NODE`, the cube around them, and its way to the world. */
export interface Volume {
  kind: number;
  matrix: Matrix4;
}

const fromCube = (center: Vector3, halves: Vector3) => new Matrix4().makeScale(halves.x, halves.y, halves.z).setPosition(center);

/** What fog fills of a mesh that has no surface. Positions are measured from `origin`. */
export function volumeOf(mesh: Mesh, origin: Vector3, warn: Warn): Volume {
  const { geometry, matrixWorld } = mesh;
  const placed = new Matrix4().makeTranslation(origin.clone().negate()).multiply(matrixWorld);
  const surface = (geometry as Partial<ExactGeometry>).surfaces?.find(({ kind }) => kind !== 'disk' && kind !== 'plane');
  const isKnown = surface || geometry.type === 'BoxGeometry' || geometry.type === 'SphereGeometry';
  if (!isKnown || 'isInstancedMesh' in mesh) warn('fog-shape', mesh, 'has fog in the box around its geometry. To fill another shape than one box, sphere, exact cylinder or exact cone, make it solid glass.');
  if (surface) return { kind: SURFACE_KINDS[surface.kind], matrix: placed.multiply(surface.geometryFromSurface) };
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  const box = geometry.boundingBox!;
  const matrix = placed.multiply(fromCube(box.getCenter(new Vector3()), box.getSize(new Vector3()).multiplyScalar(0.5)));
  return { kind: geometry.type === 'SphereGeometry' ? KIND.SPHERE : KIND.NODE, matrix };
}

export const boundsOf = ({ matrix }: Volume) => new Box3(new Vector3(-1, -1, -1), new Vector3(1, 1, 1)).applyMatrix4(matrix);

/** Damped controls creep, so the camera's distance counts in this many steps for each doubling. */
const STEPS = 16;

/** Endless fog would let in no sun or sky. This is an ellipsoid around the content and the camera, which an orbit leaves as it is. */
export function volumeAround(content: Box3, camera: Camera | null, origin: Vector3): Volume {
  const center = content.getCenter(new Vector3());
  const { left = 0, right = 0, top = 0, bottom = 0, zoom = 1 } = (camera ?? {}) as Partial<OrthographicCamera>;
  const eye = camera ? new Vector3().setFromMatrixPosition(camera.matrixWorld).sub(origin) : center;
  const reach = Math.hypot(eye.distanceTo(center), Math.max(-left, right) / zoom, Math.max(-bottom, top) / zoom) || 1;
  const radius = 2 ** (Math.ceil(STEPS * Math.log2(reach) + 0.5) / STEPS);
  const halves = content.getSize(new Vector3()).multiplyScalar(Math.sqrt(3) / 2).clampScalar(radius, Infinity);
  return { kind: KIND.SPHERE, matrix: fromCube(center, halves) };
}
