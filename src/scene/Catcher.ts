import { Box3, Plane, Vector3 } from 'three';
import { KIND, kindOf } from '../layout/constants';
import type { ShadowCatcher } from '../objects/ShadowCatcher';
import type { Part } from './geometry/Part';
import { within } from './materials/physical';

/** The height of a part's lowest point, from the scene's origin. Nothing lower than `toBeat` may be given as higher. */
function lowestPointOf(part: Part, origin: Vector3, toBeat: number): number {
  const boxed = part.references.reduce((lowest, reference, i) => (kindOf(reference) === KIND.PLANE ? lowest : Math.min(lowest, part.boxes[i * 6 + 1])), Infinity);
  // Only the box of a tilted instance is loose, and only then are its vertices worth reading.
  const tilted = [1, 5, 9].filter((i) => Math.abs(part.matrix.elements[i]) > 1e-6 * part.matrix.getMaxScaleOnAxis()).length > 1;
  const isLoose = tilted && part.packed && !part.packed.owner && !part.copies;
  return isLoose && boxed < toBeat ? new Box3().setFromObject(part.mesh, true).min.y - origin.y : boxed;
}

/** The scene's shadow catcher, as integrator/catcher.glsl reads it. */
export class Catcher {
  isPresent = false;
  plane = [0, 0, 0, 0];
  look = [0, 0, 0];
  private floor: number | null = null;

  /** Call when the content has moved. */
  forgetFloor(): void {
    this.floor = null;
  }

  update(catcher: ShadowCatcher | undefined, parts: Part[], origin: Vector3): void {
    this.isPresent = catcher !== undefined;
    this.plane = [0, 0, 0, 0];
    if (!catcher) return;
    this.look = [catcher.opacity, catcher.reflectivity, catcher.roughness].map((value) => within(value));
    const plane = new Plane(new Vector3(0, 1, 0), 0);
    if (catcher.underContent) plane.constant = -(this.floor ??= parts.reduce((lowest, part) => Math.min(lowest, lowestPointOf(part, origin, lowest)), Infinity));
    else plane.applyMatrix4(catcher.matrixWorld).translate(origin.clone().negate());
    if (Number.isFinite(plane.constant)) this.plane = [...plane.normal, plane.constant];
  }
}
