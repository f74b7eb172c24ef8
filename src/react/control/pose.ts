import { type Camera, type PerspectiveCamera, Vector3 } from 'three';
import { checkValues, isPoint, numberWhere } from '../../state/checks';
import { type Point, toVector } from '../values';

export interface CameraOptions {
  /** Where the camera stands. */
  position?: Point;
  /** The point that it looks at and orbits. */
  target?: Point;
  /** Vertical field of view, in degrees. */
  fov?: number;
}

export interface CameraPose extends CameraOptions {
  position: [number, number, number];
  target: [number, number, number];
  /** Left out for an orthographic camera. */
  fov?: number;
}

/** What `setCamera` and `resetCamera` act on. */
export interface CameraMover {
  set(options: CameraOptions): void;
  reset(): void;
}

const CHECKS = {
  position: isPoint,
  target: isPoint,
  fov: numberWhere('an angle in degrees, above 0 and below 180', (fov) => fov > 0 && fov < 180),
};

export function checkCamera(owner: string, options: CameraOptions): void {
  checkValues(owner, options, CHECKS);
}

const isPerspective = (camera: Camera): camera is PerspectiveCamera => 'isPerspectiveCamera' in camera;

export function readPose(camera: Camera, target: Vector3): CameraPose {
  return { position: camera.position.toArray(), target: target.toArray(), fov: isPerspective(camera) ? camera.fov : undefined };
}

/** Moves `camera` and its `target` to the parts of `options` that are given. */
export function applyPose(camera: Camera, target: Vector3, options: CameraOptions): void {
  if (options.position) camera.position.copy(toVector(options.position));
  if (options.target) target.copy(toVector(options.target));
  camera.lookAt(target);
  if (options.fov !== undefined && isPerspective(camera)) {
    camera.fov = options.fov;
    camera.updateProjectionMatrix();
  }
}

/** A target for a camera that came without one: straight ahead, as far off as the origin, so that aiming at it turns nothing. */
export function pointAhead(camera: Camera): Vector3 {
  return new Vector3(0, 0, -(camera.position.length() || 1)).applyQuaternion(camera.quaternion).add(camera.position);
}
