import type { Material, Mesh } from 'three';
import type { ExactGeometry } from '../../objects/ExactGeometry';
import type { Snapshot } from '../Snapshot';
import { noteAttribute } from './attributes';
import { hasPose } from './pose/Pose';

function noteUse(snapshot: Snapshot, mesh: Mesh, material: Material | undefined): void {
  snapshot.value(material);
  if (material) snapshot.value(material.visible && material.colorWrite).value(hasPose(mesh, material));
}

/** Notes all that decides which parts a mesh has, where they are and what their triangles are. Its instances and its pose are noted apart. */
export function noteMesh(snapshot: Snapshot, mesh: Mesh): void {
  const { geometry, material } = mesh;
  const { attributes, drawRange, index, surfaces } = geometry as Mesh['geometry'] & Partial<Pick<ExactGeometry, 'surfaces'>>;
  snapshot.value(mesh).value(geometry).value(surfaces).array(mesh.matrixWorld.elements);
  snapshot.number(drawRange.start).number(drawRange.count).number(index?.count ?? 0).number(attributes.position?.count ?? 0);
  noteAttribute(snapshot, index);
  for (const name in attributes) noteAttribute(snapshot.value(name), attributes[name]);
  if (surfaces) for (const surface of surfaces) snapshot.array(surface.geometryFromSurface.elements);
  if (!Array.isArray(material)) return noteUse(snapshot, mesh, material);
  for (const { start, count, materialIndex = 0 } of geometry.groups) noteUse(snapshot.number(start).number(count), mesh, material[materialIndex]);
}
