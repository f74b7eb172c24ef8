import { Vector3 } from 'three';
import { longestSide } from '../trees/boxes';
import type { Part } from './Part';

const median = (values: number[]) => new Float64Array(values).sort()[values.length >> 1];

/** Where most of the content is, and how large a typical part is. A vast floor or a stray object moves neither. */
export function focusOf(parts: Part[]): { center: Vector3; size: number } | null {
  const placed = parts.filter((part) => part.references.length > 0);
  if (placed.length === 0) return null;
  const center = [0, 1, 2].map((axis) => median(placed.map(({ boxes }) => (boxes[axis] + boxes[axis + 3]) / 2)));
  return { center: new Vector3().fromArray(center), size: median(placed.map(({ boxes }) => longestSide(boxes, 0))) };
}
