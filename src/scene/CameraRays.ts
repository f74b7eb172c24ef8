import { type Camera, Matrix3, type PerspectiveCamera, Vector3 } from 'three';

/** Damped controls creep for seconds after they seem to stop. A move of less than this many pixels keeps the samples. */
const TOLERANCE = 0.05;

const fromColumns = (columns: Vector3[]) => new Matrix3().fromArray(columns.flatMap((column) => column.toArray()));

/** The rays of a perspective or orthographic camera, as integrator/camera.glsl reads them. */
export class CameraRays {
  readonly originFromPixel: Matrix3;
  readonly directionFromPixel: Matrix3;
  readonly viewDepth: number;

  /** Positions are measured from `origin`. */
  constructor(camera: Camera, origin: Vector3, readonly width: number, readonly height: number) {
    const { near = 0, far = Infinity } = camera as Partial<PerspectiveCamera>;
    const p = camera.projectionMatrix.elements;
    const perspective = p[15] === 0;
    // As in raster, a camera's scale does not stretch its view.
    const [right, up, back] = [0, 1, 2].map((column) => new Vector3().setFromMatrixColumn(camera.matrixWorld, column).normalize());
    const eye = new Vector3().setFromMatrixPosition(camera.matrixWorld).sub(origin);

    const [shiftX, shiftY] = perspective ? [p[8], p[9]] : [-p[12], -p[13]];
    const corner = right.clone().multiplyScalar((shiftX - 1) / p[0]).addScaledVector(up, (shiftY - 1) / p[5]);
    const across = [right.multiplyScalar(2 / (width * p[0])), up.multiplyScalar(2 / (height * p[5])), corner];
    const directions = perspective ? across : across.map(() => new Vector3());
    directions[2].sub(back);
    const origins = directions.map((direction, i) => (perspective ? new Vector3() : across[i]).addScaledVector(direction, near));
    origins[2].add(eye);

    this.originFromPixel = fromColumns(origins);
    this.directionFromPixel = fromColumns(directions);
    this.viewDepth = Math.min(far - near, 1e30);
  }

  /** Whether both show the same picture of content around `focus`. */
  matches(other: CameraRays, focus: Vector3): boolean {
    const { width, height } = this;
    if (width !== other.width || height !== other.height || this.viewDepth !== other.viewDepth) return false;
    const depth = this.pointAt(width / 2, height / 2, 0).distanceTo(focus);
    const allowed = TOLERANCE * this.pixelSizeAt(focus);
    // Written so that a camera that is not finite matches itself, and does not restart for ever.
    const moved = (x: number, y: number, at: number) => this.pointAt(x, y, at).distanceTo(other.pointAt(x, y, at)) > allowed;
    return this.isFinite === other.isFinite && [0, depth].every((at) => !moved(0, 0, at) && !moved(width, 0, at) && !moved(0, height, at));
  }

  /** The height of a pixel as far away as `point`. */
  pixelSizeAt(point: Vector3): number {
    const depth = this.pointAt(this.width / 2, this.height / 2, 0).distanceTo(point);
    return this.pointAt(0, 0, depth).distanceTo(this.pointAt(0, 1, depth));
  }

  private get isFinite(): boolean {
    return Number.isFinite(this.pointAt(1, 1, 1).lengthSq());
  }

  private pointAt(x: number, y: number, depth: number): Vector3 {
    return new Vector3(x, y, 1).applyMatrix3(this.originFromPixel).addScaledVector(new Vector3(x, y, 1).applyMatrix3(this.directionFromPixel), depth);
  }
}
