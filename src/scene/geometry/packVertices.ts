import { type BufferGeometry, DataUtils, Matrix3, type Matrix4 } from 'three';
import { FLAG } from '../../layout/constants';
import type { Texels } from '../../layout/defineRecord';
import { packDirection } from '../../layout/octahedral';
import { vertexRecord } from '../../layout/records';
import { readAttribute } from './attributes';
import type { TriangleSet } from './TriangleSet';

const { offsets } = vertexRecord;
const UV_OFFSETS = { uv: offsets.uv0, uv1: offsets.uv1, uv2: offsets.uv2, uv3: offsets.uv3 };

/** How many texels each vertex takes, and the flags that say so. */
export function vertexLayout({ attributes }: BufferGeometry): { stride: number; flags: number } {
  if (attributes.uv2 || attributes.uv3) return { stride: 3, flags: FLAG.VERTEX_TEXEL_2 };
  if (attributes.uv1 || attributes.color) return { stride: 2, flags: FLAG.VERTEX_TEXEL_1 };
  return { stride: 1, flags: 0 };
}

const packHalves = (low: number, high: number) => DataUtils.toHalfFloat(low) | (DataUtils.toHalfFloat(high) << 16);

function packTurned(values: Float32Array, at: number, { elements: m }: Matrix3): number {
  const x = values[at];
  const y = values[at + 1];
  const z = values[at + 2];
  return packDirection(m[0] * x + m[3] * y + m[6] * z, m[1] * x + m[4] * y + m[7] * z, m[2] * x + m[5] * y + m[8] * z);
}

/** Writes everything but the positions, with directions carried through `matrix`. */
export function packVertices({ uints, floats }: Texels, address: number, set: TriangleSet, matrix: Matrix4): void {
  const { attributes } = set.geometry;
  const count = set.positions.length / 3;
  const words = vertexLayout(set.geometry).stride * 4;
  uints.fill(0, address * 4, address * 4 + count * words);

  const each = (name: string, size: number, write: (values: Float32Array, from: number, to: number) => void) => {
    if (!attributes[name]) return;
    const values = readAttribute(attributes[name], set.firstVertex, count, size, 1);
    for (let vertex = 0; vertex < count; vertex++) write(values, vertex * size, address * 4 + vertex * words);
  };

  const normalMatrix = new Matrix3().getNormalMatrix(matrix);
  each('normal', 3, (values, from, to) => (uints[to + offsets.normal] = packTurned(values, from, normalMatrix)));

  const linear = new Matrix3().setFromMatrix4(matrix);
  const mirror = Math.sign(linear.determinant());
  each('tangent', 4, (values, from, to) => {
    uints[to + offsets.tangent] = (packTurned(values, from, linear) & ~1) | +(values[from + 3] * mirror < 0);
  });

  for (const [name, offset] of Object.entries(UV_OFFSETS)) {
    each(name, 2, (values, from, to) => {
      floats[to + offset] = values[from] || 0;
      floats[to + offset + 1] = values[from + 1] || 0;
    });
  }

  each('color', 4, (values, from, to) => {
    uints[to + offsets.redGreen] = packHalves(values[from], values[from + 1]);
    uints[to + offsets.blueAlpha] = packHalves(values[from + 2], values[from + 3]);
  });
}
