import { type BufferGeometry, Vector3 } from 'three';
import { FLAG } from '../../layout/constants';
import { inChunks, type Steps } from '../steps';
import { readAttribute } from './attributes';

/** The attributes that are traced, and how many numbers each has for a vertex. */
export const SIZES = { position: 3, normal: 3, tangent: 4, uv: 2, uv1: 2, uv2: 2, uv3: 2, color: 4 };
export type AttributeName = keyof typeof SIZES;
export const ATTRIBUTE_NAMES = Object.keys(SIZES) as AttributeName[];

/** Copies of a geometry's attributes, for the vertices that one range of it uses. */
export type Vertices = Partial<Record<AttributeName, Float32Array>> & { position: Float32Array };

export function* readVertices({ attributes }: BufferGeometry, picks: Uint32Array): Steps<Vertices> {
  const vertices: Vertices = { position: new Float32Array(0) };
  for (const name of ATTRIBUTE_NAMES) if (attributes[name]) vertices[name] = yield* readAttribute(attributes[name], picks, SIZES[name]);
  return vertices;
}

/** How many texels each vertex takes, and the flags that say so. */
export function vertexLayout(attributes: Partial<Record<AttributeName, unknown>>): { stride: number; flags: number } {
  if (attributes.uv2 || attributes.uv3) return { stride: 3, flags: FLAG.VERTEX_TEXEL_2 };
  if (attributes.uv1 || attributes.color) return { stride: 2, flags: FLAG.VERTEX_TEXEL_1 };
  return { stride: 1, flags: 0 };
}

export function* areFinite(values: Float32Array): Steps<boolean> {
  let sum = 0;
  yield* inChunks(values.length / 3, (from, to) => {
    let part = 0;
    for (let i = from * 3; i < to * 3; i++) part += values[i];
    sum += part;
  });
  return Number.isFinite(sum);
}

export function hasLeaningNormals({ position, normal }: Vertices, corners: Uint32Array): boolean {
  if (!normal) return false;
  const [a, face, edge, given] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
  return corners.some((vertex, i) => {
    if (i % 3 === 0) {
      a.fromArray(position, vertex * 3);
      face.fromArray(position, corners[i + 1] * 3).sub(a).cross(edge.fromArray(position, corners[i + 2] * 3).sub(a)).normalize();
    }
    return given.fromArray(normal, vertex * 3).normalize().cross(face).lengthSq() > 1e-8;
  });
}
