import { Euler, type Object3D, Vector3 } from 'three';

/** Seeded random numbers, from a linear congruential generator with a mixed output. */
export class Random {
  constructor(private state: number) {}

  /** In [0, 1), and exact as a 32-bit float. */
  next(): number {
    let bits = (this.state = (Math.imul(this.state, 747796405) + 2891336453) >>> 0);
    bits = Math.imul((bits >>> ((bits >>> 28) + 4)) ^ bits, 277803737);
    return (((bits >>> 22) ^ bits) >>> 8) / 2 ** 24;
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  below(count: number): number {
    return Math.floor(count * this.next());
  }

  pick<T>(options: readonly T[]): T {
    return options[this.below(options.length)];
  }

  floats(count: number): Float32Array {
    return new Float32Array(count).map(() => this.next());
  }

  point(reach = 1): Vector3 {
    return new Vector3(this.between(-reach, reach), this.between(-reach, reach), this.between(-reach, reach));
  }

  direction(): Vector3 {
    return new Vector3().setFromSphericalCoords(1, Math.acos(this.between(-1, 1)), this.between(0, 2 * Math.PI));
  }

  /** Moves, turns and stretches an object, and sometimes mirrors it. */
  pose<T extends Object3D>(object: T, reach: number): T {
    object.position.copy(this.point(reach));
    object.rotation.copy(new Euler().setFromVector3(this.point(Math.PI)));
    object.scale.set(this.between(0.4, 1.5) * this.pick([1, 1, -1]), this.between(0.4, 1.5), this.between(0.4, 1.5));
    object.updateMatrix();
    return object;
  }
}
