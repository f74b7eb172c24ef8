import { inChunks, type Steps } from '../steps';
import { ATTRIBUTE_NAMES, SIZES, type Vertices } from './vertices';

/** Which vertices share a record on the GPU. Positions are stored with triangles, so those need not agree. */
export interface Welding {
  recordOfVertex: Uint32Array;
  vertexOfRecord: Uint32Array;
}

/** Finds the vertices that are alike in all but position. */
export function* weld(vertices: Vertices): Steps<Welding> {
  const count = vertices.position.length / 3;
  const names = ATTRIBUTE_NAMES.filter((name) => name !== 'position' && vertices[name]);
  const columns = names.map((name) => ({ bits: new Int32Array(vertices[name]!.buffer), size: SIZES[name] }));

  const hashOf = (vertex: number) => {
    let hash = 0;
    for (const { bits, size } of columns) {
      for (let i = 0; i < size; i++) {
        hash = Math.imul(hash ^ bits[vertex * size + i], 0x9e3779b1);
        hash ^= hash >>> 15;
      }
    }
    return hash;
  };
  const areAlike = (a: number, b: number) => {
    for (const { bits, size } of columns) for (let i = 0; i < size; i++) if (bits[a * size + i] !== bits[b * size + i]) return false;
    return true;
  };

  /** Open addressing. Each slot holds a record's number plus one. */
  const table = new Uint32Array(2 ** Math.ceil(Math.log2(1.5 * count + 1)));
  const mask = table.length - 1;
  const recordOfVertex = new Uint32Array(count);
  const vertexOfRecord = new Uint32Array(count);
  let records = 0;
  yield* inChunks(count, (from, to) => {
    for (let vertex = from; vertex < to; vertex++) {
      let slot = hashOf(vertex) & mask;
      while (table[slot] > 0 && !areAlike(vertex, vertexOfRecord[table[slot] - 1])) slot = (slot + 1) & mask;
      if (table[slot] === 0) {
        vertexOfRecord[records] = vertex;
        table[slot] = ++records;
      }
      recordOfVertex[vertex] = table[slot] - 1;
    }
  });
  return { recordOfVertex, vertexOfRecord: vertexOfRecord.subarray(0, records) };
}
