import { type BufferGeometry, Color } from 'three';
import { FABRICS, LEGS } from '../fabrics';

const [FLOAT, UNSIGNED_INT] = [5126, 5125];

const linear = (color: string) => new Color(color).toArray();
const surface = (color: string, roughnessFactor: number) => ({ baseColorFactor: [...linear(color), 1], metallicFactor: 0, roughnessFactor });

const fabrics = Object.entries(FABRICS).map(([name, { color, sheen }]) => ({
  name,
  pbrMetallicRoughness: surface(color, 1),
  extensions: { KHR_materials_sheen: { sheenColorFactor: linear(sheen), sheenRoughnessFactor: 0.45 } },
}));

/** A GLB file with a variant for each fabric. three's exporter writes no variants, and needs a browser. */
export function toGlb(upholstery: BufferGeometry, legs: BufferGeometry): Blob {
  const arrays: (Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>)[] = [];
  const bufferViews: object[] = [];
  const accessors: object[] = [];
  let byteLength = 0;

  function add(array: (typeof arrays)[number], accessor: object): number {
    arrays.push(array);
    bufferViews.push({ buffer: 0, byteOffset: byteLength, byteLength: array.byteLength });
    byteLength += array.byteLength;
    return accessors.push({ bufferView: accessors.length, ...accessor }) - 1;
  }

  function primitive(geometry: BufferGeometry, material: number) {
    geometry.computeBoundingBox();
    const { attributes: { position, normal }, index, boundingBox } = geometry;
    const vectors = { componentType: FLOAT, type: 'VEC3', count: position.count };
    const POSITION = add(new Float32Array(position.array), { ...vectors, min: boundingBox!.min.toArray(), max: boundingBox!.max.toArray() });
    const NORMAL = add(new Float32Array(normal.array), vectors);
    const indices = add(new Uint32Array(index!.array), { componentType: UNSIGNED_INT, type: 'SCALAR', count: index!.count });
    return { attributes: { POSITION, NORMAL }, indices, material };
  }

  const mappings = fabrics.map((_, index) => ({ material: index, variants: [index] }));
  const primitives = [{ ...primitive(upholstery, 0), extensions: { KHR_materials_variants: { mappings } } }, primitive(legs, fabrics.length)];
  const json = JSON.stringify({
    asset: { version: '2.0' },
    extensionsUsed: ['KHR_materials_sheen', 'KHR_materials_variants'],
    extensions: { KHR_materials_variants: { variants: fabrics.map(({ name }) => ({ name })) } },
    scenes: [{ nodes: [0] }],
    nodes: [{ name: 'Armchair', mesh: 0 }],
    meshes: [{ primitives }],
    materials: [...fabrics, { name: 'Legs', pbrMetallicRoughness: surface(LEGS.Walnut.color, 0.4) }],
    accessors,
    bufferViews,
    buffers: [{ byteLength }],
  });
  const padded = json.padEnd(Math.ceil(json.length / 4) * 4);
  const words = (...values: number[]) => new Uint32Array(values);
  return new Blob(['glTF', words(2, 28 + padded.length + byteLength, padded.length), 'JSON', padded, words(byteLength), 'BIN\0', ...arrays]);
}
