import { Box3, Matrix3, Matrix4, Vector3 } from 'three';
import type { Texels } from '../../layout/defineRecord';
import { packDirection, unpackDirection } from '../../layout/octahedral';
import { clusterRecord, lightRecord } from '../../layout/records';
import type { Source } from '../forward/Source';
import type { Part } from '../geometry/Part';
import { Snapshot } from '../Snapshot';
import { inChunks, type Steps } from '../steps';
import { meanOf } from './Emitter';
import { type Branch, LEAF, lightTreeTexels, NO_RANK, packLightTree, type Subtree } from './lightTree';
import { emitterCountOf, hidesInside, surfaceEmitters } from './surfaceEmitters';
import { writeEmitters, type Written } from './writeEmitters';

const [LIGHT, CLUSTER] = [lightRecord.offsets, clusterRecord.offsets];
const vector = new Vector3();

/** Moves the vector at `at`. `w` is 1 for a point and 0 for a direction. */
function carry(floats: Float32Array, at: number, { elements: e }: Matrix4, w: number): void {
  const x = floats[at], y = floats[at + 1], z = floats[at + 2];
  for (let i = 0; i < 3; i++) floats[at + i] = e[i] * x + e[4 + i] * y + e[8 + i] * z + e[12 + i] * w;
}

/** The motion must be rigid. And positions that were rounded far from the origin are too coarse to be brought near it. */
function canCarry({ center, radius }: Source, motion: Matrix4): boolean {
  const rotation = motion.clone().setPosition(0, 0, 0);
  const { elements } = rotation.clone().transpose().multiply(rotation);
  const isRigid = motion.determinant() > 0 && elements.every((value, i) => Math.abs(value - Number(i % 5 === 0)) < 1e-9);
  return isRigid && center.length() <= 2 * (center.clone().applyMatrix4(motion).length() + radius);
}

/** The many emitters of one part, with a tree of their own. A move or a new colour only copies them, where a build would take many frames. */
export class Fixture {
  private readonly shape = new Snapshot();
  private built: (Written & { texels: Texels; root: Subtree | null; matrix: Matrix4; brightness: number }) | null = null;

  constructor(private readonly part: Part) {}

  /** Returns whether what was built still serves. If not, `build` must come before `write`. */
  notice(): boolean {
    const { part, shape, built } = this;
    const { packed, source, material } = part;
    shape.value(packed?.set.triangles).number(packed?.triangles ?? 0).value(packed).number(part.pose?.version ?? 0).number(part.copies?.version ?? 0);
    if (Array.isArray(source)) for (const surface of source) shape.array(surface.geometryFromSurface.elements);
    shape.number(emitterCountOf(part)).number(part.flags).value(hidesInside(part)).number(material.glow);
    if (shape.changed() || (built && !canCarry(built.source, this.motion))) this.built = null;
    return this.built !== null;
  }

  *build(heap: Texels): Steps {
    if (this.built) return;
    const { part } = this;
    const [matrix, radiance] = [part.matrix.clone(), part.material.radiance!];
    const emitters = yield* surfaceEmitters(heap, part, radiance);
    const nodes = emitters.length * lightRecord.texels;
    const uints = new Uint32Array(4 * (nodes + lightTreeTexels(emitters.length)));
    const texels = { uints, floats: new Float32Array(uints.buffer) };
    const written = yield* writeEmitters(texels, 0, emitters, 0);
    const root = yield* packLightTree(texels, nodes, written.branches);
    this.built = { ...written, branches: [], texels, root, matrix, brightness: meanOf(radiance) };
  }

  /** As `writeEmitters`, for the part as it is now. */
  *write(heap: Texels, first: number, sourceIndex: number): Steps<Written> {
    const { texels, source, features, root, brightness } = this.built!;
    const { motion, part: { material } } = this;
    const [red, green, blue] = material.radiance!;
    const gain = meanOf(material.radiance!) / brightness;
    const words = 4 * lightRecord.texels;
    yield* inChunks(source.count, (from, to) => {
      const { uints, floats } = heap;
      uints.set(texels.uints.subarray(from * words, to * words), 4 * first + from * words);
      for (let at = 4 * first + from * words; at < 4 * first + to * words; at += words) {
        floats[at + LIGHT.radiance] = red;
        floats[at + LIGHT.radiance + 1] = green;
        floats[at + LIGHT.radiance + 2] = blue;
        uints[at + LIGHT.source] = sourceIndex;
        carry(floats, at + LIGHT.origin, motion, 1);
        carry(floats, at + LIGHT.axisX, motion, 0);
        carry(floats, at + LIGHT.axisY, motion, 0);
        carry(floats, at + LIGHT.axisZ, motion, 0);
      }
    });

    const branches: Branch[] = [];
    if (root) {
      const { center, extent, axis, intensity } = root.cluster;
      const turned = new Box3(extent.clone().negate(), extent.clone()).applyMatrix4(motion).getSize(new Vector3()).multiplyScalar(0.5);
      const cluster = { ...root.cluster, center: center.clone().applyMatrix4(motion), extent: turned, axis: axis.clone().transformDirection(motion), intensity: gain * intensity };
      branches.push({ cluster, size: root.size, settle: (rank, nodes) => this.writeTree(heap, root, first, rank, nodes, gain) });
    }
    return { source: source.carried(first, motion, gain), features, branches };
  }

  private get motion(): Matrix4 {
    const [{ matrix }, now] = [this.built!, this.part.matrix];
    // A matrix that is scaled flat has no inverse.
    return matrix.equals(now) ? new Matrix4() : matrix.clone().invert().premultiply(now);
  }

  private writeTree(heap: Texels, root: Subtree, first: number, firstRank: number, nodes: number, gain: number): number {
    const { texels, source: { count } } = this.built!;
    const [{ uints, floats }, { motion }] = [heap, this];
    const rotation = new Matrix3().setFromMatrix4(motion);
    const linkOf = (link: number) => link + (link >= LEAF ? first : firstRank);
    for (let i = 0, at = 4 * first + LIGHT.rank; i < count; i++, at += 4 * lightRecord.texels) if (uints[at] !== NO_RANK) uints[at] += firstRank;

    const [from, to, words] = [count * lightRecord.texels, nodes + lightTreeTexels(firstRank + 1), lightTreeTexels(root.size)].map((address) => 4 * address);
    uints.set(texels.uints.subarray(from, from + words), to);
    for (let at = to; at < to + words; at += 4 * clusterRecord.texels) {
      carry(floats, at + CLUSTER.center, motion, 1);
      const { x, y, z } = unpackDirection(uints[at + CLUSTER.axis], vector).applyMatrix3(rotation);
      uints[at + CLUSTER.axis] = packDirection(x, y, z);
      floats[at + CLUSTER.intensity] *= gain;
      uints[at + CLUSTER.child] = linkOf(uints[at + CLUSTER.child]);
    }
    return linkOf(root.link);
  }
}
