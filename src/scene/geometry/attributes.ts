import type { BufferAttribute, InterleavedBufferAttribute } from 'three';
import type { Snapshot } from '../Snapshot';

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

export function noteAttribute(snapshot: Snapshot, attribute: Attribute | null | undefined): Snapshot {
  snapshot.value(attribute);
  return attribute ? snapshot.number('data' in attribute ? attribute.data.version : attribute.version) : snapshot;
}

/** Plain floats, `size` a vertex, whatever the attribute's layout. Components that it lacks are `fill`. */
export function readAttribute(attribute: Attribute, first: number, count: number, size: number, fill = 0): Float32Array {
  const values = new Float32Array(count * size).fill(fill);
  const present = Math.min(count, attribute.count - first);
  const { itemSize } = attribute;
  for (let vertex = 0, at = 0; vertex < present; vertex++, at += size) {
    values[at] = attribute.getX(first + vertex);
    if (itemSize > 1) values[at + 1] = attribute.getY(first + vertex);
    if (itemSize > 2 && size > 2) values[at + 2] = attribute.getZ(first + vertex);
    if (itemSize > 3 && size > 3) values[at + 3] = attribute.getW(first + vertex);
  }
  return values;
}
