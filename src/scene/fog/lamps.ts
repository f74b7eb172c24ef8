import { Box3, type Light, Vector3 } from 'three';
import { KIND, kindOf, LIGHT } from '../../layout/constants';
import type { Part } from '../geometry/Part';
import { type Cluster, type Emitter, meanOf } from '../lights/Emitter';
import { emitterOf } from '../lights/threeLights';

export interface Lamp extends Pick<Cluster, 'center' | 'radius' | 'intensity'> {
  /** A spot's axis, and the cosine of its angle. */
  beam?: number[];
}

function lampOf({ cluster, record }: Emitter): Lamp {
  return record.kind === LIGHT.POINT ? { ...cluster, beam: [...cluster.axis, record.axisY![0]] } : cluster;
}

/** Empty for an endless plane. */
export function boxOf({ references, boxes }: Part): Box3 {
  const [box, corner] = [new Box3(), new Vector3()];
  references.forEach((reference, i) => {
    if (kindOf(reference) !== KIND.PLANE) box.expandByPoint(corner.fromArray(boxes, 6 * i)).expandByPoint(corner.fromArray(boxes, 6 * i + 3));
  });
  return box;
}

/** Roughly where light comes from that falls off with distance, brightest first. */
export function lampsOf(lights: Light[], parts: Part[], origin: Vector3): Lamp[] {
  const clusters = lights.flatMap((light) => emitterOf(light, origin, 0) ?? []).filter(({ cluster }) => !cluster.distant).map(lampOf);
  const glowing = parts.filter(({ material }) => material.radiance).map((part) => {
    const box = boxOf(part);
    const radius = box.getSize(new Vector3()).length() / 4;
    return { center: box.getCenter(new Vector3()), radius, intensity: meanOf(part.material.radiance!) * part.material.glow * 4 * radius ** 2 };
  });
  return [...clusters, ...glowing].filter(({ intensity, center }) => intensity > 0 && Number.isFinite(center.lengthSq())).sort((a, b) => b.intensity - a.intensity);
}
