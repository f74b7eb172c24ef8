import type { Vector3 } from 'three';
import type { RecordValues } from '../../layout/defineRecord';
import type { lightRecord } from '../../layout/records';

/** A bound on where a light, or a group of lights, is and which way it shines. */
export interface Cluster {
  /** For a distant light, the direction toward it. */
  center: Vector3;
  /** Half the sides of its box. */
  extent: Vector3;
  radius: number;
  /** It shines up to a right angle beyond `spread` from `axis`; if `twoSided`, from its opposite too. */
  axis: Vector3;
  spread: number;
  twoSided: boolean;
  /** Peak candela or, for a distant light, irradiance. */
  intensity: number;
  /** For a distant light, `radius` is an angle. */
  distant: boolean;
}

/** Something that light sampling can pick. */
export interface Emitter {
  record: RecordValues<typeof lightRecord.fields> & { kind: number };
  cluster: Cluster;
}

export const meanOf = ([r, g, b]: number[]) => (r + g + b) / 3;
