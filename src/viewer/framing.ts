import { Box3, type InstancedMesh, MathUtils, type Mesh, type Object3D, Vector3 } from 'three';
import { ExactGeometry } from '../objects/ExactGeometry';

/** A three-quarter view from a little above, as products are photographed. */
const [AZIMUTH, ELEVATION] = [25, 15].map((degrees) => (degrees * Math.PI) / 180);
/** The share of the picture's width or height that the content may take. */
const FILL = 0.86;
/** How many vertices are looked at: in all, and at least in each mesh. The margin covers those between. */
const [VERTICES, VERTICES_A_MESH] = [20_000, 64];
const EMPTY_DISTANCE = 5;

const isEndless = ({ geometry }: Mesh) => geometry instanceof ExactGeometry && geometry.surfaces.some(({ kind }) => kind === 'plane');

/** Instanced, batched and skinned meshes do not lie where their geometry does. */
const hasOwnBounds = (mesh: Mesh): mesh is InstancedMesh => 'computeBoundingBox' in mesh;

function worldBounds(mesh: Mesh): Box3 {
  const source = hasOwnBounds(mesh) ? mesh : mesh.geometry;
  if (source === mesh || !source.boundingBox) source.computeBoundingBox();
  return source.boundingBox!.clone().applyMatrix4(mesh.matrixWorld);
}

export type Content = { mesh: Mesh; box: Box3 }[];

/** The visible meshes, without endless planes and shadow catchers. */
export function contentOf(scene: Object3D): Content {
  const content: Content = [];
  scene.updateMatrixWorld();
  scene.traverseVisible((object) => {
    const mesh = object as Mesh;
    if (!mesh.isMesh || isEndless(mesh) || 'isShadowCatcher' in mesh) return;
    const box = worldBounds(mesh);
    if (Number.isFinite(box.max.distanceTo(box.min))) content.push({ mesh, box });
  });
  return content;
}

const centreOf = (content: Content) => content.reduce((all, { box }) => all.union(box), new Box3()).getCenter(new Vector3());

/** Points that outline the content. Boxes alone would leave anything round small in the picture. */
function* outline(content: Content): Generator<Vector3> {
  const point = new Vector3();
  for (const { mesh, box } of content) {
    const { min, max } = box;
    if (hasOwnBounds(mesh)) {
      for (let i = 0; i < 8; i++) yield point.set((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z);
      continue;
    }
    const { count } = mesh.geometry.attributes.position;
    const step = Math.max(1, count / Math.max(VERTICES / content.length, VERTICES_A_MESH));
    for (let i = 0; i < count; i += step) yield mesh.getVertexPosition(Math.floor(i), point).applyMatrix4(mesh.matrixWorld);
    // A thin tip may fall between the samples.
    for (const { y } of [min, max]) yield box.getCenter(point).setY(y);
  }
}

/** The nearest view that holds all the content, all the way round a level orbit. It looks at `given`, or else centres the content. */
export function frame(content: Content, fov: number, aspect: number, given?: Vector3): { position: Vector3; target: Vector3 } {
  const target = given ?? centreOf(content);
  const slope = Math.tan(MathUtils.degToRad(fov / 2)) * FILL;
  const [sin, cos] = [Math.sin(ELEVATION), Math.cos(ELEVATION)];
  const [topRate, bottomRate] = [sin + cos / slope, sin - cos / slope];
  // Seen from the camera each point runs round a circle. These are the distances at which all clear each edge of the view.
  let [sides, top, bottom] = [0, 0, 0];
  for (const point of outline(content)) {
    const { x, y, z } = point.sub(target);
    const radius = Math.hypot(x, z);
    sides = Math.max(sides, y * sin + radius * Math.hypot(cos, 1 / (slope * aspect)));
    top = Math.max(top, y * topRate + radius * Math.abs(cos - sin / slope));
    bottom = Math.max(bottom, y * bottomRate + radius * (cos + sin / slope));
  }
  // Seen from above, a wide base hangs low. This evens the margins.
  const lift = given ? 0 : (top - bottom) / (topRate - bottomRate);
  target.y += lift;
  const distance = Math.max(sides - lift * sin, top - lift * topRate, bottom - lift * bottomRate) || EMPTY_DISTANCE;
  return { position: new Vector3().setFromSphericalCoords(distance, Math.PI / 2 - ELEVATION, AZIMUTH).add(target), target };
}
