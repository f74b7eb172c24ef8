import { Box3, type InstancedMesh, MathUtils, Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import { ExactGeometry } from '../objects/ExactGeometry';

/** A three-quarter view from a little above, as products are photographed. */
const [AZIMUTH, ELEVATION] = [25, 15];
/** The share of the picture's width or height that the content's box may take. */
const FILL = 0.88;

const isEndless = ({ geometry }: Mesh) => geometry instanceof ExactGeometry && geometry.surfaces.some(({ kind }) => kind === 'plane');

function localBounds(mesh: Mesh): Box3 {
  // Instanced, batched and skinned meshes have bounds of their own.
  const source = 'computeBoundingBox' in mesh ? (mesh as InstancedMesh) : mesh.geometry;
  if (source !== mesh.geometry || !source.boundingBox) source.computeBoundingBox();
  return source.boundingBox!.clone();
}

/** The box around the visible meshes, without endless planes. */
export function contentBounds(scene: Object3D): Box3 {
  const bounds = new Box3();
  scene.updateMatrixWorld();
  scene.traverseVisible((object) => {
    const mesh = object as Mesh;
    if (!mesh.isMesh || isEndless(mesh)) return;
    const box = localBounds(mesh).applyMatrix4(mesh.matrixWorld);
    if (Number.isFinite(box.max.distanceTo(box.min))) bounds.union(box);
  });
  return bounds;
}

/** The nearest place from which a camera that looks at `target` sees all of `bounds`. */
export function framingPosition(bounds: Box3, target: Vector3, fov: number, aspect: number): Vector3 {
  const back = new Vector3().setFromSphericalCoords(1, MathUtils.degToRad(90 - ELEVATION), MathUtils.degToRad(AZIMUTH));
  const viewFromWorld = new Matrix4().lookAt(back, new Vector3(), new Vector3(0, 1, 0)).transpose();
  const slope = Math.tan(MathUtils.degToRad(fov / 2)) * FILL;
  const { min, max } = bounds;
  let distance = 0;
  for (let i = 0; i < 8; i++) {
    const corner = new Vector3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z).sub(target).applyMatrix4(viewFromWorld);
    distance = Math.max(distance, corner.z + Math.max(Math.abs(corner.x) / aspect, Math.abs(corner.y)) / slope);
  }
  return back.multiplyScalar(distance || 1).add(target);
}
