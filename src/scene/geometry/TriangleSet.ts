import type { BufferGeometry } from 'three';
import { Chore, type Plan } from '../Chore';
import { Snapshot } from '../Snapshot';
import type { Steps } from '../steps';
import { reordered, triangleBoxes } from '../trees/boxes';
import { growTree } from '../trees/growTree';
import type { WideTree } from '../trees/wideTree';
import { noteAttribute, stillHolds } from './attributes';
import { keepSound, readCorners } from './corners';
import { areFinite, ATTRIBUTE_NAMES, hasLeaningNormals, readVertices, SIZES, vertexLayout, type Vertices } from './vertices';
import { weld, type Welding } from './weld';

const LEAF_SIZE = 4;
/** Of reading or packing a triangle, where building its tree costs 1. */
export const COPY_COST = 1 / 8;
/** A larger set with normals is taken to be smooth, so that its shader can compile before it has been read. */
const MOST_CHECKED_FOR_FLATNESS = 4096;
/** Vertices are welded where they would take more texels a triangle than this. */
const MOST_VERTEX_TEXELS = 3;

/** Every tracer on the page shares these, and they outlive a mesh's removal, so a tree is built once. */
const setsByGeometry = new WeakMap<BufferGeometry, Map<string, TriangleSet>>();
/** An animated draw range asks for a new set each frame, so old ones are dropped beyond this many copies of the geometry. */
const MOST_COPIES_KEPT = 4;

/** What was read of a geometry. It is replaced whole and never altered, so work that spans frames can rely on it. */
export interface Triangles {
  /** The geometry's number for each of `vertices`. */
  picks: Uint32Array;
  vertices: Vertices;
  welding: Welding | null;
  /** Three vertices a triangle, in the tree's leaf order. */
  corners: Uint32Array;
  /** Null if there are no triangles. */
  tree: WideTree | null;
}

/** One range of a geometry as plain arrays, with its tree. The geometry is only read. */
export class TriangleSet {
  readonly chore = new Chore(() => this.plan());
  /** Null until it has first been read. */
  triangles: Triangles | null = null;
  /** Whether any normal may lean away from its face. */
  smooth = false;
  /** Rises whenever the geometry says that it has changed, truly or not. */
  notices = 0;
  /** How many triangles the range asks for. */
  readonly size: number;
  /** Whether its first reading and packing count as heavy work, whatever its size. */
  startsInBackground = false;

  private readonly topology = new Snapshot();
  private readonly attributes = new Snapshot();
  private mayBeReshaped = false;
  private mayHaveMoved = false;

  static of(geometry: BufferGeometry, start: number, count: number): TriangleSet {
    const sets = setsByGeometry.get(geometry) ?? new Map<string, TriangleSet>();
    setsByGeometry.set(geometry, sets);
    const key = `${start}+${count}`;
    let set = sets.get(key);
    if (set) return set;
    const room = MOST_COPIES_KEPT * (geometry.index ?? geometry.attributes.position).count;
    if (sets.size * count > room) sets.delete(sets.keys().next().value!);
    sets.set(key, (set = new TriangleSet(geometry, start, count)));
    return set;
  }

  private constructor(readonly geometry: BufferGeometry, readonly start: number, readonly count: number) {
    this.size = Math.floor(count / 3);
    this.smooth = this.size > MOST_CHECKED_FOR_FLATNESS && 'normal' in geometry.attributes;
  }

  get triangleCount(): number {
    return (this.triangles?.corners.length ?? 0) / 3;
  }

  /** Triangles left out for an index out of range or a position that is not finite. */
  get broken(): number {
    return this.triangles ? this.size - this.triangleCount : 0;
  }

  /** Looks for signs of change, and leaves the work to the chore. */
  notice(): void {
    const { index, attributes } = this.geometry;
    for (const name of ATTRIBUTE_NAMES) noteAttribute(this.attributes, attributes[name]);
    const moved = this.attributes.changed();
    const reshaped = noteAttribute(this.topology, index).number(attributes.position.count).changed();
    this.mayHaveMoved ||= moved;
    this.mayBeReshaped ||= reshaped;
    if (moved || reshaped) this.notices++;
  }

  /** Moved vertices keep the tree; new topology rebuilds it. Values are compared, since some apps flag a change in every frame. */
  private plan(): Plan | null {
    const { triangles: old, mayHaveMoved, mayBeReshaped } = this;
    this.mayHaveMoved = this.mayBeReshaped = false;
    const rebuild = (): Plan => ({ cost: !old && this.startsInBackground ? Infinity : this.size, steps: (inBackground) => this.rebuild(inBackground) });
    if (!old || (mayBeReshaped && !this.hasSameCorners(old))) return rebuild();
    if (!mayHaveMoved || this.hasSameVertices(old)) return null;
    return this.broken > 0 ? rebuild() : { cost: this.size * COPY_COST, steps: (inBackground) => this.reread(old, inBackground) };
  }

  private hasSameCorners({ picks, corners, tree }: Triangles): boolean {
    const { index, attributes: { position: { count } } } = this.geometry;
    if (!tree || this.broken > 0) return false;
    for (let i = 0; i < corners.length; i++) {
      const at = this.start + tree.order[Math.floor(i / 3)] * 3 + (i % 3);
      const vertex = picks[corners[i]];
      if (vertex >= count || vertex !== (index ? index.getX(at) : at)) return false;
    }
    return true;
  }

  private hasSameVertices({ picks, vertices }: Triangles): boolean {
    return ATTRIBUTE_NAMES.every((name) => {
      const [attribute, values] = [this.geometry.attributes[name], vertices[name]];
      return attribute && values ? stillHolds(attribute, picks, SIZES[name], values) : !attribute && !values;
    });
  }

  private *reread(old: Triangles, inBackground: boolean): Steps {
    const vertices = yield* readVertices(this.geometry, old.picks);
    if (yield* areFinite(vertices.position)) yield* this.publish({ ...old, vertices });
    else yield* this.rebuild(inBackground);
  }

  private *rebuild(inBackground: boolean): Steps {
    const { picks, corners: all } = yield* readCorners(this.geometry, this.start, this.size);
    const vertices = yield* readVertices(this.geometry, picks);
    const { position } = vertices;
    const isSound = (vertex: number) => Number.isFinite(position[vertex * 3] + position[vertex * 3 + 1] + position[vertex * 3 + 2]);
    const corners = (yield* areFinite(position)) ? all : yield* keepSound(all, isSound);
    const tree = corners.length > 0 ? yield* growTree(() => triangleBoxes(position, corners), LEAF_SIZE, inBackground) : null;
    yield* this.publish({ picks, vertices, corners: tree ? yield* reordered(corners, 3, tree.order) : corners, tree });
  }

  private *publish(triangles: Omit<Triangles, 'welding'>): Steps {
    const { picks, vertices, corners } = triangles;
    const isWasteful = picks.length * vertexLayout(vertices).stride > MOST_VERTEX_TEXELS * this.size;
    this.triangles = { ...triangles, welding: isWasteful ? yield* weld(vertices) : null };
    this.smooth = this.size > MOST_CHECKED_FOR_FLATNESS ? 'normal' in vertices : hasLeaningNormals(vertices, corners);
  }
}
