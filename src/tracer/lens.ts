import { type Camera, type PerspectiveCamera, Vector3 } from 'three';
import type { CameraRays } from '../scene/CameraRays';
import type { DepthOfField } from '../state/settings';

const DEFAULT_F_STOP = 2;
/** For a camera that has none, in millimetres. */
const NORMAL_FOCAL_LENGTH = 50;

/** In metres. */
export function lensRadius(camera: Camera & Partial<Pick<PerspectiveCamera, 'getFocalLength'>>, { fStop = DEFAULT_F_STOP }: DepthOfField): number {
  return (camera.getFocalLength?.() ?? NORMAL_FOCAL_LENGTH) / 2000 / fStop;
}

/** What integrator/lens.glsl needs. The lens follows `rays`, which stand still while the camera creeps. */
export function lensUniforms(camera: Camera, rays: CameraRays, lens: DepthOfField, { origin, focus }: { origin: Vector3; focus: Vector3 }) {
  const { near = 0 } = camera as Partial<PerspectiveCamera>;
  const [right, up] = [0, 1].map((column) => {
    const step = new Vector3().setFromMatrix3Column(rays.directionFromPixel, column);
    return (step.lengthSq() > 0 ? step : step.setFromMatrix3Column(rays.originFromPixel, column)).setLength(lensRadius(camera, lens));
  });
  const corner = new Vector3().setFromMatrix3Column(rays.originFromPixel, 2);
  const forward = up.clone().cross(right).normalize();
  const subject = lens.target ? new Vector3(...lens.target).sub(origin) : focus.clone();
  const depth = Math.abs(near + subject.sub(corner).dot(forward) * Math.sign(forward.dot(new Vector3().setFromMatrix3Column(rays.directionFromPixel, 2))));
  // No lens focuses nearer than its own size.
  return { lensX: right, lensY: up, lensDepths: [near, Math.max(lens.focusDistance ?? depth, 2 * right.length())], lensBlades: lens.blades ?? 0 };
}
