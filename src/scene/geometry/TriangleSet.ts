import { type BufferGeometry, Vector3 } from 'three';
import { Snapshot } from '../Snapshot';
import { triangleBoxes } from '../trees/boxes';
import { buildWideTree, type WideTree } from '../trees/wideTree';
import { noteAttribute, readAttribute } from './attributes';

const LEAF_SIZE = 4;
const VERTEX_ATTRIBUTES = ['position', 'normal', 'tangent', 'uv', 'uv1', 'uv2', 'uv3', 'color'];

/** Every tracer on the page shares these, and they outlive a mesh's removal, so a tree is built once. */
const setsByGeometry = new WeakMap<BufferGeometry, Map<string, TriangleSet>>();
/** An animated draw range asks for a new set each frame. */
const MOST_SETS_A_GEOMETRY = 256;

/** One range of a geometry as plain arrays, with its tree. The geometry is only read. */
export class TriangleSet {
  /** Rises whenever anything below changes. */
  version = 0;
  /** Positions and indices count from this vertex of the geometry. */
  firstVertex = 0;
  positions: Float32Array = new Float32Array(0);
  /** Three a triangle, in the tree's leaf order. */
  indices: Uint32Array = new Uint32Array(0);
  tree: WideTree | null = null;
  /** Whether any normal leans away from its face. */
  smooth = false;
  /** Triangles left out for an index out of range or a position that is not finite. */
  broken = 0;

  private readonly topology = new Snapshot();
  private readonly vertices = new Snapshot();

  static of(geometry: BufferGeometry, start: number, count: number): TriangleSet {
    const sets = setsByGeometry.get(geometry) ?? new Map<string, TriangleSet>();
    setsByGeometry.set(geometry, sets);
    const key = `${start}+${count}`;
    if (!sets.has(key)) sets.set(key, new TriangleSet(geometry, start, count));
    if (sets.size > MOST_SETS_A_GEOMETRY + geometry.groups.length) sets.delete(sets.keys().next().value!);
    return sets.get(key)!;
  }

  private constructor(readonly geometry: BufferGeometry, readonly start: number, readonly count: number) {}

  get triangleCount(): number {
    return this.indices.length / 3;
  }

  /** Catches up with the geometry. Moved vertices keep the tree; new topology rebuilds it. */
  refresh(): void {
    const { index, attributes } = this.geometry;
    for (const name of VERTEX_ATTRIBUTES) noteAttribute(this.vertices, attributes[name]);
    const moved = this.vertices.changed();
    const reshaped = noteAttribute(this.topology, index).number(attributes.position.count).changed();
    if (!moved && !reshaped) return;

    if (!reshaped) this.positions = readAttribute(attributes.position, this.firstVertex, this.positions.length / 3, 3);
    if (reshaped || this.broken > 0 || !this.positions.every(Number.isFinite)) this.rebuild();
    this.smooth = this.hasLeaningNormals();
    this.version++;
  }

  private rebuild(): void {
    const { index, attributes: { position } } = this.geometry;
    const corners = new Uint32Array(this.count - (this.count % 3)).map((_, i) => (index ? index.getX(this.start + i) : this.start + i));
    let first = position.count;
    let last = -1;
    for (const vertex of corners) {
      if (vertex < first) first = vertex;
      if (vertex > last && vertex < position.count) last = vertex;
    }
    this.firstVertex = first;
    const positions = (this.positions = readAttribute(position, first, Math.max(last + 1 - first, 0), 3));

    const isSound = (vertex: number) => Number.isFinite(positions[vertex * 3] + positions[vertex * 3 + 1] + positions[vertex * 3 + 2]);
    let kept = 0;
    for (let i = 0; i < corners.length; i += 3) {
      if (!isSound(corners[i] - first) || !isSound(corners[i + 1] - first) || !isSound(corners[i + 2] - first)) continue;
      for (let corner = 0; corner < 3; corner++) corners[kept++] = corners[i + corner] - first;
    }
    this.broken = (corners.length - kept) / 3;

    const sound = corners.subarray(0, kept);
    const tree = (this.tree = kept > 0 ? buildWideTree(triangleBoxes(positions, sound), LEAF_SIZE) : null);
    this.indices = sound.map((_, i) => sound[tree!.order[Math.floor(i / 3)] * 3 + (i % 3)]);
  }

  private hasLeaningNormals(): boolean {
    const { normal } = this.geometry.attributes;
    if (!normal) return false;
    const [a, face, edge, given] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
    return this.indices.some((vertex, i, indices) => {
      if (i % 3 === 0) {
        a.fromArray(this.positions, vertex * 3);
        face.fromArray(this.positions, indices[i + 1] * 3).sub(a).cross(edge.fromArray(this.positions, indices[i + 2] * 3).sub(a)).normalize();
      }
      return given.fromBufferAttribute(normal, this.firstVertex + vertex).normalize().cross(face).lengthSq() > 1e-8;
    });
  }
}
