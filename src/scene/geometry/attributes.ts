import type { BufferAttribute, InterleavedBufferAttribute } from 'three';
import type { Snapshot } from '../Snapshot';
import { CHUNK, inChunks, type Steps } from '../steps';

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

export function noteAttribute(snapshot: Snapshot, attribute: Attribute | null | undefined): Snapshot {
  snapshot.value(attribute);
  return attribute ? snapshot.number('data' in attribute ? attribute.data.version : attribute.version) : snapshot;
}

/** Whether `b` starts with the values of `a`. One NaN equals another. */
export function startsAlike(a: Float32Array, b: ArrayLike<number>): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i] && !(Number.isNaN(a[i]) && Number.isNaN(b[i]))) return false;
  return true;
}

/** As in a vertex shader, what the attribute lacks is 0, or 1 for a fourth component. */
function gather(attribute: Attribute, picks: Uint32Array, size: number, target: Float32Array): void {
  const { array, itemSize, count } = attribute;
  const [stride, offset] = 'data' in attribute ? [attribute.data.stride, attribute.offset] : [itemSize, 0];
  const floats = array instanceof Float32Array ? array : null;
  for (let i = 0, at = 0; i < picks.length; i++) {
    const vertex = picks[i];
    for (let component = 0; component < size; component++, at++) {
      if (component >= itemSize || vertex >= count) target[at] = component === 3 ? 1 : 0;
      else target[at] = floats ? floats[vertex * stride + offset + component] : attribute.getComponent(vertex, component);
    }
  }
}

/** Plain floats, `size` for each vertex in `picks`, whatever the attribute's layout. */
export function* readAttribute(attribute: Attribute, picks: Uint32Array, size: number): Steps<Float32Array> {
  const values = new Float32Array(picks.length * size);
  yield* inChunks(picks.length, (from, to) => gather(attribute, picks.subarray(from, to), size, values.subarray(from * size)));
  return values;
}

const scratch = new Float32Array(CHUNK * 4);

/** Whether reading the attribute again would give `values`. */
export function stillHolds(attribute: Attribute, picks: Uint32Array, size: number, values: Float32Array): boolean {
  for (let from = 0; from < picks.length; from += CHUNK) {
    gather(attribute, picks.subarray(from, from + CHUNK), size, scratch);
    if (!startsAlike(values.subarray(from * size, (from + CHUNK) * size), scratch)) return false;
  }
  return true;
}
