const numbered = <Name extends string>(names: readonly Name[], value: (index: number) => number = (index) => index) =>
  Object.fromEntries(names.map((name, index) => [name, value(index)])) as Record<Name, number>;
const bits = <Name extends string>(names: readonly Name[]) => numbered(names, (index) => 1 << index);

/** All scene data lives in one RGBA32UI texture this wide, the most that WebGL2 promises. An address counts texels. */
export const HEAP = { WIDTH_BITS: 11, WIDTH: 1 << 11, PART_ALIGNMENT: 8 };

/** A reference is a kind, a count of triangles that follow the first, and an address. */
const REFERENCE = { KIND_SHIFT: 29, COUNT_SHIFT: 27, ADDRESS_MASK: 2 ** 27 - 1 };
export const KIND = numbered(['NODE', 'TRIANGLE', 'INSTANCE', 'SPHERE', 'TUBE', 'CONE', 'DISK', 'PLANE']);

export const reference = (kind: number, address: number, count = 1) =>
  ((kind << REFERENCE.KIND_SHIFT) | ((count - 1) << REFERENCE.COUNT_SHIFT) | address) >>> 0;
export const kindOf = (packed: number) => packed >>> REFERENCE.KIND_SHIFT;
export const addressOf = (packed: number) => packed & REFERENCE.ADDRESS_MASK;

/** Emissive shapes and triangles use their `KIND`; these follow on. */
export const LIGHT = numbered(['RECTANGLE', 'POINT', 'DIRECTIONAL', 'ENVIRONMENT'], (index) => KIND.PLANE + 1 + index);

/**
 * Flags of parts and lights. `GHOST` is a light with no surface. `ROUND` is a sphere that is not stretched.
 * `SOLID` glass has an inside; `CLEAR` glass is thin and smooth. A `DECAL` wins over a surface in the same place.
 */
export const FLAG = bits([
  'FRONT', 'BACK', 'SMOOTH', 'TANGENTS', 'VERTEX_COLORS', 'VERTEX_TEXEL_1', 'VERTEX_TEXEL_2',
  'GLASS', 'THIN', 'SOLID', 'CLEAR', 'DECAL', 'UNLIT', 'BLENDED', 'CUT_OUT', 'ROUND', 'GHOST', 'SEEN_BY_CAMERA',
]);

/** What a map changes. */
export const SLOT = numbered([
  'COLOR', 'ALPHA', 'TRANSMISSION', 'EMISSION', 'ROUGHNESS', 'METALNESS', 'ROUGHNESS_METALNESS', 'NORMAL', 'OBJECT_NORMAL', 'BUMP', 'BUMP_X', 'BUMP_Y',
  'DIFFUSE_ROUGHNESS', 'ANISOTROPY', 'IRIDESCENCE', 'FILM_THICKNESS',
  'SPECULAR_COLOR', 'SPECULAR_INTENSITY', 'SHEEN_COLOR', 'SHEEN_ROUGHNESS', 'CLEARCOAT', 'CLEARCOAT_ROUGHNESS', 'CLEARCOAT_NORMAL',
]);

/** Flags of a map. The lowest two bits are its UV set. No map after one that `ENDS_COVERAGE` affects what rays pass through. */
export const MAP = { UV_SET: 3, ...numbered(['REPEAT_U', 'MIRROR_U', 'REPEAT_V', 'MIRROR_V', 'NEAREST', 'BORDERED', 'SRGB', 'FLOAT', 'TWO_CHANNELS', 'ENDS_COVERAGE'], (index) => 4 << index) };

/** What the trace pass accumulates. */
export const OUTPUT = numbered(['LIGHT', 'NORMALS', 'ALBEDO', 'DEPTH', 'COST']);

/** How light is found. */
export const STRATEGY = numbered(['HEMISPHERE', 'BSDF', 'LIGHT', 'MIS']);

/** The albedo table is a column of square pages: GGX, sheen, rough glass by rising index, then GGX by rising anisotropy. */
export const ALBEDO_TABLE = { SIZE: 32, GGX_PAGE: 0, SHEEN_PAGE: 1, GLASS_PAGE: 2, GLASS_PAGES: 12, STRETCHED_PAGE: 14, STRETCHED_PAGES: 10, PAGES: 24 };

/** Below this roughness a lobe is a perfect mirror or window. */
export const SMOOTH_ROUGHNESS = 0.03;

const GROUPS = { HEAP, REFERENCE, KIND, LIGHT, FLAG, SLOT, MAP, OUTPUT, STRATEGY, ALBEDO_TABLE };

/** Each constant above as GLSL, named `GROUP_NAME`. */
export const constantsGlsl = () =>
  Object.entries(GROUPS)
    .flatMap(([group, values]) => Object.entries(values).map(([name, value]) => `const uint ${group}_${name} = ${value}u;`))
    .concat(`const float SMOOTH_ROUGHNESS = ${SMOOTH_ROUGHNESS};`)
    .join('\n');
