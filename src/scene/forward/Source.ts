import { Box3, type Matrix4, Vector3 } from 'three';
import { KIND, LIGHT } from '../../layout/constants';
import { type Emitter, meanOf } from '../lights/Emitter';

const offset = new Vector3();

/** One light, or all the emitters of one part, as a place that light paths may start from. */
export class Source {
  readonly kind: number;
  readonly count: number;
  readonly center: Vector3;
  readonly radius: number;
  readonly isDistant: boolean;
  /** 0 for a light that has no size. */
  area = 0;
  /** Its emitters' intensities, added up. */
  total = 0;
  /** The intensity that it has all round, and what a flat face adds along its normal. */
  private round = 0;
  private readonly face = new Vector3();
  private readonly spot: { axis: Vector3; angle: number } | null;
  private readonly twoSided: boolean;

  /** `first` is the address of its first emitter. */
  constructor(emitters: Emitter[], readonly first: number) {
    const [{ record, cluster }] = emitters;
    const box = new Box3();
    const corner = new Vector3();
    for (const { record: { kind, radiance }, cluster: { intensity, axis, center, extent } } of emitters) {
      const isFlat = kind === KIND.TRIANGLE || kind === KIND.DISK || kind === LIGHT.RECTANGLE;
      this.total += intensity;
      // A closed surface shows a quarter of its area.
      this.round += isFlat ? intensity / 4 : intensity;
      if (isFlat) this.face.addScaledVector(axis, intensity);
      if (kind <= LIGHT.RECTANGLE && intensity > 0) this.area += ((isFlat ? 1 : 4) * intensity) / meanOf(radiance as number[]);
      box.expandByPoint(corner.addVectors(center, extent)).expandByPoint(corner.subVectors(center, extent));
    }
    this.round = Math.max(this.round - this.face.length() / 4, 0);
    this.kind = record.kind;
    this.count = emitters.length;
    this.center = box.getCenter(new Vector3());
    this.radius = box.max.distanceTo(this.center);
    this.isDistant = cluster.distant;
    this.twoSided = cluster.twoSided;
    this.spot = record.kind === LIGHT.POINT && record.axisY![0] > -1 ? { axis: cluster.axis, angle: Math.acos(record.axisY![0]) } : null;
  }

  get isPunctual(): boolean {
    return this.kind === LIGHT.POINT || this.kind === LIGHT.DIRECTIONAL;
  }

  /** A copy for emitters that have moved rigidly, and are `gain` times as bright. */
  carried(first: number, motion: Matrix4, gain: number): Source {
    const face = this.face.clone().transformDirection(motion).multiplyScalar(gain * this.face.length());
    const changes = { first, face, center: this.center.clone().applyMatrix4(motion), total: gain * this.total, round: gain * this.round };
    return Object.assign(Object.create(Source.prototype) as Source, this, changes);
  }

  /** About the most intensity that it has within `spread` of a direction. */
  intensityToward(direction: Vector3, spread = 0): number {
    if (this.spot) return direction.angleTo(this.spot.axis) < this.spot.angle + spread ? this.round : 0;
    const angle = direction.angleTo(this.face);
    const gap = (this.twoSided ? Math.min(angle, Math.PI - angle) : angle) - spread;
    return this.round + this.face.length() * Math.max(Math.cos(Math.max(gap, 0)), 0);
  }

  /** About the irradiance that it gives a sphere, and the solid angle that it fills from there. */
  seenFrom(center: Vector3, radius: number): { irradiance: number; solidAngle: number } {
    if (this.isDistant) return { irradiance: this.total, solidAngle: 0 };
    offset.subVectors(center, this.center);
    const distance = Math.max(offset.length(), radius, this.radius);
    const spread = offset.length() > radius ? Math.asin(radius / offset.length()) : Math.PI;
    const intensity = this.intensityToward(offset, spread);
    return { irradiance: intensity / distance ** 2, solidAngle: (this.area * intensity) / (this.total || 1) / distance ** 2 };
  }
}
