import { Box3, type BufferGeometry, Plane, Sphere, Vector3 } from 'three';
import { SLOT, SMOOTH_ROUGHNESS } from '../../layout/constants';
import type { Part } from '../geometry/Part';
import { meanOf } from '../lights/Emitter';
import type { TracedMaterial } from '../materials/TracedMaterial';
import { Snapshot } from '../Snapshot';

/** The sharpest way in which a material passes light on. */
export interface Gloss {
  /** The share of light that goes that way. */
  albedo: number;
  /** The solid angle that a ray is spread over, or 0. */
  blur: number;
}

/** Something that may throw a caustic. */
export interface Caster extends Gloss {
  sphere: Sphere;
  /** The area of its outline, on average. */
  outline: number;
  /** What it lies within: a box, or the plane of one that is endless. */
  span: Box3 | Plane;
  isVast?: boolean;
}

/** What the plan knows of a part. It is kept between plans, and must not be altered. */
export interface Thing {
  material: TracedMaterial;
  boxes: Box3[];
  /** Those of `boxes` that are not as flat as a floor or a wall. */
  bulky: Box3[];
  gloss: Gloss | null;
  casters: Caster[];
}

const DIELECTRIC_ALBEDO = 0.06;
/** A lobe wider than this is as good as matte. */
const MOST_BLUR = 0.2;
/** Maps are not read. They typically lower a factor to this share of itself. */
const MAPPED = 0.35;
/** More instances count as one caster, and a mesh of more vertices keeps the sphere around its box. */
const MOST_ITEMS = 64;
const MOST_VERTICES = 50_000;
/** In radii of the content: how much of a vast caster is aimed at, and the size up to which all of it is too. */
const NEAR_REACH = 3;
const WHOLE_REACH = 12;
const VERTICES_FOR_GUESS = 32;
const GOLDEN_RATIO = 1.618034;

const blurOf = (roughness: number) => (roughness < SMOOTH_ROUGHNESS ? 0 : 4 * Math.PI * roughness ** 4);

function glossOf({ values, maps }: TracedMaterial): Gloss | null {
  const { roughness, metalness, transmission, specularIntensity, clearcoat, clearcoatRoughness } = values as Record<string, number>;
  const mapped = (value: number, ...slots: number[]) => (maps.some(({ slot }) => slots.includes(slot)) ? MAPPED * value : value);
  const metal = mapped(metalness, SLOT.METALNESS, SLOT.ROUGHNESS_METALNESS);
  const color = meanOf(values.color as number[]);
  const lobes = [
    { albedo: metal * color + (1 - metal) * (transmission * color + DIELECTRIC_ALBEDO * specularIntensity), blur: blurOf(mapped(roughness, SLOT.ROUGHNESS, SLOT.ROUGHNESS_METALNESS)) },
    { albedo: DIELECTRIC_ALBEDO * clearcoat, blur: blurOf(mapped(clearcoatRoughness, SLOT.CLEARCOAT_ROUGHNESS)) },
  ].filter(({ albedo, blur }) => albedo > 0 && blur < MOST_BLUR);
  return lobes.sort((a, b) => b.albedo * a.blur - a.albedo * b.blur || b.albedo - a.albedo)[0] ?? null;
}

/** From a few of its vertices, which is enough for a guess. */
function roughBoxOf({ attributes: { position } }: BufferGeometry): Box3 {
  const [box, point] = [new Box3(), new Vector3()];
  for (let i = 0; i < VERTICES_FOR_GUESS; i++) box.expandByPoint(point.fromBufferAttribute(position, Math.floor(((i * GOLDEN_RATIO) % 1) * position.count)));
  return box;
}

/** The boxes of a part's items. */
function boxesOf({ items: { boxes }, mesh: { geometry }, matrix }: Part, isPacked: boolean): Box3[] {
  if (!isPacked) return [roughBoxOf(geometry).applyMatrix4(matrix)];
  const all = Array.from({ length: boxes.length / 6 }, (_, i) => new Box3(new Vector3().fromArray(boxes, i * 6), new Vector3().fromArray(boxes, i * 6 + 3)));
  return all.length > MOST_ITEMS ? [all.reduce((union, box) => union.union(box))] : all;
}

/** The geometry's own sphere may be stale, and is the app's to keep. */
function sphereAround(positions: ArrayLike<number>): Sphere {
  const [box, point] = [new Box3(), new Vector3()];
  for (let i = 0; i < positions.length; i += 3) box.expandByPoint(point.set(positions[i], positions[i + 1], positions[i + 2]));
  const center = box.getCenter(new Vector3());
  let squared = 0;
  for (let i = 0; i < positions.length; i += 3) squared = Math.max(squared, point.set(positions[i], positions[i + 1], positions[i + 2]).distanceToSquared(center));
  return new Sphere(center, Math.sqrt(squared));
}

const spheres = new WeakMap<object, Sphere>();

function sphereOfVertices({ mesh: { geometry }, packed }: Part): Sphere {
  const positions = packed?.set.triangles?.vertices.position ?? geometry.attributes.position.array;
  if (!spheres.has(positions)) spheres.set(positions, sphereAround(positions));
  return spheres.get(positions)!;
}

function planeOf({ source, matrix, copies }: Part): Plane | undefined {
  const surface = Array.isArray(source) && !copies ? source.find(({ kind }) => kind === 'plane') : undefined;
  return surface && new Plane(new Vector3(0, 0, 1)).applyMatrix4(matrix.clone().multiply(surface.geometryFromSurface));
}

/** A floor or wall far larger than the content matters only near it. Aimed at as a whole, it would get rare and enormous paths. */
export function nearContent(caster: Caster, content: Sphere): Caster[] {
  const { span, sphere: whole } = caster;
  const radius = NEAR_REACH * content.radius;
  if (span instanceof Box3 && whole.radius <= radius) return [caster];
  const center = span instanceof Box3 ? span.clampPoint(content.center, new Vector3()) : span.projectPoint(content.center, new Vector3());
  const outline = Math.min(span instanceof Box3 ? caster.outline : Infinity, Math.PI * radius ** 2);
  const near = { ...caster, sphere: new Sphere(center, radius), outline, isVast: true };
  // A mirror in a room must throw all of its patch of light.
  return span instanceof Box3 && whole.radius <= WHOLE_REACH * content.radius ? [near, { ...caster, isVast: true }] : [near];
}

function castersOf(part: Part, boxes: Box3[], gloss: Gloss, isPacked: boolean): Caster[] {
  const isPlain = isPacked && boxes.length === 1 && !part.copies && !part.pose && !part.packed?.set.broken && part.mesh.geometry.attributes.position.count <= MOST_VERTICES;
  return boxes.map((box) => {
    const { x, y, z } = box.getSize(new Vector3());
    const around = box.getBoundingSphere(new Sphere());
    const tight = isPlain ? sphereOfVertices(part).clone().applyMatrix4(part.matrix) : around;
    const sphere = tight.radius < around.radius ? tight : around;
    // An exact shape bulges past the triangles that stand for it in raster.
    sphere.radius *= 1.01;
    return { ...gloss, sphere, span: planeOf(part) ?? box, outline: Math.min((x * y + y * z + z * x) / 2, Math.PI * sphere.radius ** 2) };
  });
}

function isBulky(box: Box3): boolean {
  const { x, y, z } = box.getSize(new Vector3());
  return Math.min(x, y, z) > 0.05 * Math.max(x, y, z);
}

const things = new WeakMap<Part, { inputs: Snapshot; thing?: Thing }>();

export function thingOf(part: Part, isPacked: boolean): Thing {
  let known = things.get(part);
  if (!known) things.set(part, (known = { inputs: new Snapshot() }));
  const { material } = part;
  // Being placed raises a part's version, which a guess does not depend on.
  const shape = isPacked ? part.version : -1 - (part.packed?.set.notices ?? 0);
  if (known.inputs.number(shape).number(part.moves).value(material).number(material.version).changed()) {
    const [boxes, gloss] = [boxesOf(part, isPacked), glossOf(material)];
    known.thing = { material, boxes, bulky: boxes.filter(isBulky), gloss, casters: gloss ? castersOf(part, boxes, gloss, isPacked) : [] };
  }
  return known.thing!;
}
