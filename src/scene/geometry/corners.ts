import type { BufferGeometry } from 'three';
import { inChunks, type Steps } from '../steps';

/** Leaves out each triangle that has a corner which is not `isSound`. Works in place. */
export function* keepSound(corners: Uint32Array, isSound: (vertex: number) => boolean): Steps<Uint32Array> {
  let kept = 0;
  yield* inChunks(corners.length / 3, (from, to) => {
    for (let i = from * 3; i < to * 3; i += 3) {
      if (isSound(corners[i]) && isSound(corners[i + 1]) && isSound(corners[i + 2])) for (let k = 0; k < 3; k++) corners[kept++] = corners[i + k];
    }
  });
  return corners.subarray(0, kept);
}

/**
 * The vertices that a range of a geometry uses, and its triangles as three places in that list each.
 * Only those, so that the groups of one geometry do not each hold all of it.
 */
export function* readCorners(geometry: BufferGeometry, start: number, triangles: number): Steps<{ picks: Uint32Array; corners: Uint32Array }> {
  const { index, attributes: { position: { count: vertexCount } } } = geometry;
  const given = new Uint32Array(triangles * 3);
  let [first, last] = [vertexCount, -1];
  yield* inChunks(given.length, (from, to) => {
    for (let i = from; i < to; i++) {
      given[i] = index ? index.getX(start + i) : start + i;
      first = Math.min(first, given[i]);
      last = Math.max(last, given[i]);
    }
  });
  const corners = last < vertexCount ? given : yield* keepSound(given, (vertex) => vertex < vertexCount);

  /** Each vertex's place plus one. */
  const places = new Uint32Array(Math.max(Math.min(last + 1, vertexCount) - first, 0));
  const picks = new Uint32Array(Math.min(places.length, corners.length));
  let count = 0;
  yield* inChunks(corners.length, (from, to) => {
    for (let i = from; i < to; i++) {
      const vertex = corners[i];
      if (places[vertex - first] === 0) {
        picks[count] = vertex;
        places[vertex - first] = ++count;
      }
      corners[i] = places[vertex - first] - 1;
    }
  });
  return { picks: picks.subarray(0, count), corners };
}
