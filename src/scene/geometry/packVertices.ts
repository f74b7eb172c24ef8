import { DataUtils, Matrix3, type Matrix4 } from 'three';
import type { Texels } from '../../layout/defineRecord';
import { packDirection } from '../../layout/octahedral';
import { vertexRecord } from '../../layout/records';
import { inChunks, type Steps } from '../steps';
import { vertexLayout, type Vertices } from './vertices';
import type { Welding } from './weld';

const { offsets } = vertexRecord;
const UV_OFFSETS = [['uv', offsets.uv0], ['uv1', offsets.uv1], ['uv2', offsets.uv2], ['uv3', offsets.uv3]] as const;

const packHalves = (low: number, high: number) => DataUtils.toHalfFloat(low) | (DataUtils.toHalfFloat(high) << 16);

function packTurned(values: Float32Array, at: number, { elements: m }: Matrix3): number {
  const x = values[at];
  const y = values[at + 1];
  const z = values[at + 2];
  return packDirection(m[0] * x + m[3] * y + m[6] * z, m[1] * x + m[4] * y + m[7] * z, m[2] * x + m[5] * y + m[8] * z);
}

export const recordCount = (vertices: Vertices, welding: Welding | null) => welding?.vertexOfRecord.length ?? vertices.position.length / 3;

/** Writes everything but the positions, with directions carried through `matrix`. */
export function packVertices(heap: Texels, address: number, vertices: Vertices, welding: Welding | null, matrix: Matrix4): Steps {
  const { normal, tangent, color } = vertices;
  const words = vertexLayout(vertices).stride * 4;
  const uvSets = UV_OFFSETS.flatMap(([name, offset]) => (vertices[name] ? [{ uv: vertices[name], offset }] : []));
  const normalMatrix = new Matrix3().getNormalMatrix(matrix);
  const linear = new Matrix3().setFromMatrix4(matrix);
  const mirror = Math.sign(linear.determinant());

  return inChunks(recordCount(vertices, welding), (from, to) => {
    const { uints, floats } = heap;
    uints.fill(0, address * 4 + from * words, address * 4 + to * words);
    for (let record = from; record < to; record++) {
      const vertex = welding ? welding.vertexOfRecord[record] : record;
      const at = address * 4 + record * words;
      if (normal) uints[at + offsets.normal] = packTurned(normal, vertex * 3, normalMatrix);
      if (tangent) uints[at + offsets.tangent] = (packTurned(tangent, vertex * 4, linear) & ~1) | +(tangent[vertex * 4 + 3] * mirror < 0);
      for (const { uv, offset } of uvSets) {
        floats[at + offset] = uv[vertex * 2] || 0;
        floats[at + offset + 1] = uv[vertex * 2 + 1] || 0;
      }
      if (color) {
        uints[at + offsets.redGreen] = packHalves(color[vertex * 4], color[vertex * 4 + 1]);
        uints[at + offsets.blueAlpha] = packHalves(color[vertex * 4 + 2], color[vertex * 4 + 3]);
      }
    }
  });
}
