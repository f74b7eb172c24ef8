import type { BufferGeometry } from 'three';
import { inChunks, type Steps } from '../../steps';
import { readAttribute } from '../attributes';
import { SIZES, type Vertices } from '../vertices';
import { MORPHED } from './signs';

export function* morph(rest: Vertices, picks: Uint32Array, geometry: BufferGeometry, influences: number[]): Steps<Vertices> {
  const posed = { ...rest };
  for (const name of MORPHED) {
    const [base, size] = [rest[name], SIZES[name]];
    if (!base) continue;
    // An absolute target replaces its share of the rest shape. Colours without alpha keep theirs.
    const restShare = geometry.morphTargetsRelative ? 0 : 1;
    const components = Math.min(geometry.attributes[name]?.itemSize ?? size, size);
    for (const [i, target] of (geometry.morphAttributes[name] ?? []).entries()) {
      if (!influences[i]) continue;
      const sum = posed[name]!;
      const values = yield* readAttribute(target, picks, size);
      yield* inChunks(picks.length, (from, to) => {
        for (let at = from * size; at < to * size; at++) values[at] = sum[at] + (at % size < components ? influences[i] * (values[at] - restShare * base[at]) : 0);
      });
      posed[name] = values;
    }
  }
  return posed;
}
