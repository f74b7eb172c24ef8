import { defineRecord } from './defineRecord';

/** Four children. Each bound holds one byte a child, in steps of `step` from `corner`. */
export const nodeRecord = defineRecord('node', {
  corner: 'vec3', minX: 'uint',
  step: 'vec3', minY: 'uint',
  minZ: 'uint', maxX: 'uint', maxY: 'uint', maxZ: 'uint',
  children: 'uvec4',
});

/** Each tag holds a vertex index above one byte of the part's number, lowest byte first. */
export const triangleRecord = defineRecord('triangle', {
  a: 'vec3', tagA: 'uint',
  b: 'vec3', tagB: 'uint',
  c: 'vec3', tagC: 'uint',
});

/** Directions are octahedral. The tangent's lowest bit is set where its frame is left-handed. Unused tail texels are not stored. */
export const vertexRecord = defineRecord('vertex', {
  normal: 'uint', tangent: 'uint', uv0: 'vec2',
  redGreen: 'uint', blueAlpha: 'uint', uv1: 'vec2',
  uv2: 'vec2', uv3: 'vec2',
});

/** An exact shape or an instance of a tree. `root` lies where a node's first child does, so traversal treats both alike. */
export const placementRecord = defineRecord('placement', {
  localFromWorldX: 'vec4', localFromWorldY: 'vec4', localFromWorldZ: 'vec4',
  root: 'uint', part: 'uint', firstEmitter: 'uint', size: 'float',
  worldFromLocalX: 'vec4', worldFromLocalY: 'vec4', worldFromLocalZ: 'vec4',
  tint: 'vec3',
});

/**
 * One range of one object's geometry, with its material. `bulk` is its size, by which overlapping solids are ranked.
 * Its clipping planes follow its maps: first those that each cut, then those that cut only where all do.
 */
export const partRecord = defineRecord('part', {
  color: 'vec3', flags: 'uint',
  emission: 'vec3', emitters: 'uint',
  triangles: 'uint', vertices: 'uint', maps: 'uint', mapCount: 'uint',
  roughness: 'float', metalness: 'float', transmission: 'float', ior: 'float',
  specularColor: 'vec3', specularIntensity: 'float',
  sheenColor: 'vec3', sheenRoughness: 'float',
  absorption: 'vec3', opacity: 'float',
  clearcoat: 'float', clearcoatRoughness: 'float', alphaTest: 'float', bulk: 'float',
  anisotropy: 'vec2', diffuseRoughness: 'float', retroreflectivity: 'float',
  iridescence: 'float', filmIor: 'float', filmThicknesses: 'vec2',
  dispersion: 'float', cuttingPlanes: 'uint', corneringPlanes: 'uint',
});

/** One texture of one material: its UV transform, and where it lies in its atlas, in texels. */
export const mapRecord = defineRecord('map', {
  uFromUv: 'vec3', flags: 'uint',
  vFromUv: 'vec3', slot: 'uint',
  rectangle: 'vec4',
  strength: 'vec2',
});

/**
 * Anything that can be sampled for light. A surface is spanned from `origin` by the axes. A spot shines along `axisX`,
 * and keeps its outer and inner cosines in `axisY` and its decay and range in `axisZ`. Its `part` is the address of
 * its map, whose scale is in `axisY.z` and `axisZ.z` and whose u runs along the direction packed in `triangle`. `axisX` points at a directional light.
 */
export const lightRecord = defineRecord('light', {
  radiance: 'vec3', kind: 'uint',
  origin: 'vec3', flags: 'uint',
  axisX: 'vec3', rank: 'uint',
  axisY: 'vec3', part: 'uint',
  axisZ: 'vec3', triangle: 'uint',
  below: 'float', chance: 'float', source: 'uint',
});

/**
 * How light paths leave one source: a light, or the `count` emitters of a part. A path starts from it with `chance`, which is made up of
 * the chances that it is `aimed` at each target or at none. `below` is the sum of the chances before it, here and among a source's emitters.
 */
export const beamRecord = defineRecord('beam', {
  below: 'float', chance: 'float', first: 'uint', count: 'uint',
  aimed: 'vec4',
  unaimed: 'float', area: 'float',
});

/**
 * A bound on a group of lights; two make a node of the light tree. For a distant group `center` is a direction
 * and `radius` is -2 plus the cosine of its angular radius. A negative `intensity` shines both ways along the axis.
 */
export const clusterRecord = defineRecord('cluster', {
  center: 'vec3', radius: 'float',
  axis: 'uint', cosSpread: 'float', intensity: 'float', child: 'uint',
});

/** A box around some area lights. `end` is the address past its subtree, and `light` that of its one light, or 0. */
export const areaNodeRecord = defineRecord('areaNode', { low: 'vec3', end: 'uint', high: 'vec3', light: 'uint' });

/** An ambient or hemisphere light. */
export const hemisphereRecord = defineRecord('hemisphere', { up: 'vec3', sky: 'vec3', ground: 'vec3' });

/** A fog. It fills the solid whose `part` it names, or else a shape of this `kind`. Lights are sampled from within it if it `isLit`. */
export const fogRecord = defineRecord('fog', {
  albedo: 'vec3', density: 'float',
  anisotropy: 'float', kind: 'uint', part: 'uint', isLit: 'uint',
  localFromWorldX: 'vec4', localFromWorldY: 'vec4', localFromWorldZ: 'vec4',
});

export const RECORDS = [nodeRecord, triangleRecord, vertexRecord, placementRecord, partRecord, mapRecord, lightRecord, beamRecord, clusterRecord, areaNodeRecord, hemisphereRecord, fogRecord];
