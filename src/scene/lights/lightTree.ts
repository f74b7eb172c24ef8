import type { Texels } from '../../layout/defineRecord';
import { packDirection } from '../../layout/octahedral';
import { clusterRecord } from '../../layout/records';
import { eachInChunks, SMALL_CHUNK, type Steps } from '../steps';
import { type BinaryTree, binaryTreeSteps, rightChild } from '../trees/binaryTree';
import { mergeClusters } from './clusters';
import type { Cluster } from './Emitter';

/** Marks a child as the address of a light. */
export const LEAF = 2 ** 31;
/** The rank of a light that is not in the tree. */
export const NO_RANK = 2 ** 32 - 1;

/** Covers the rounding of a packed axis. */
const ANGLE_MARGIN = 1e-3;

/** The most lights that the builder is given in one go. */
const PIECE_SIZE = 4096;

/** What a tree is built over: one light, or `size` of them with a tree of their own. */
export interface Branch {
  cluster: Cluster;
  size: number;
  /** Takes its place from `rank` on, in the tree whose nodes start at `nodes`. Returns the link to it. */
  settle(rank: number, nodes: number): number;
}

export interface Subtree {
  link: number;
  cluster: Cluster;
  size: number;
}

export const lightTreeTexels = (leafCount: number) => Math.max(leafCount - 1, 0) * 2 * clusterRecord.texels;

function writeCluster(heap: Texels, address: number, { link, cluster }: Subtree): void {
  const widened = (angle: number) => Math.cos(Math.min(angle + ANGLE_MARGIN, Math.PI));
  clusterRecord.write(heap, address, {
    center: cluster.center.toArray(),
    radius: cluster.distant ? widened(cluster.radius) - 2 : cluster.radius,
    axis: packDirection(cluster.axis.x, cluster.axis.y, cluster.axis.z),
    cosSpread: widened(cluster.spread),
    intensity: cluster.twoSided ? -cluster.intensity : cluster.intensity,
    child: link,
  });
}

/** Boxes for the builder, which goes by area and so cannot part points on a line unless they have some size. */
function* paddedBoxes(leaves: Branch[]): Steps<Float32Array> {
  const reach = leaves.reduce((most, { cluster }) => Math.max(most, cluster.center.distanceTo(leaves[0].cluster.center)), 0);
  const boxes = new Float32Array(leaves.length * 6);
  yield* eachInChunks(leaves, ({ cluster: { center, extent } }, i) => {
    const padded = extent.clone().addScalar(reach / leaves.length);
    center.clone().sub(padded).toArray(boxes, i * 6);
    padded.add(center).toArray(boxes, i * 6 + 3);
  });
  return boxes;
}

/** Writes the tree, with local and distant lights on either side of its root. Null if there are no lights. */
export function* packLightTree(heap: Texels, address: number, branches: Branch[]): Steps<Subtree | null> {
  let ranked = 0;

  function* join(buildLeft: Steps<Subtree>, buildRight: Steps<Subtree>, merge = mergeClusters): Steps<Subtree> {
    const left = yield* buildLeft;
    const number = ranked - 1;
    if (ranked % SMALL_CHUNK === 0 || left.size > SMALL_CHUNK) yield;
    const right = yield* buildRight;
    [left, right].forEach((child, side) => writeCluster(heap, address + (2 * number + side) * clusterRecord.texels, child));
    return { link: number, cluster: merge(left.cluster, right.cluster), size: left.size + right.size };
  }

  function* visit(members: Branch[], tree: BinaryTree, node: number): Steps<Subtree> {
    if (tree.counts[node] > 1) return yield* join(visit(members, tree, node + 1), visit(members, tree, rightChild(tree, node)));
    const branch = members[tree.order[tree.starts[node]]];
    const link = branch.settle(ranked, address);
    ranked += branch.size;
    return { link, cluster: branch.cluster, size: branch.size };
  }

  function* group(members: Branch[]): Steps<Subtree> {
    return yield* visit(members, yield* binaryTreeSteps(yield* paddedBoxes(members), PIECE_SIZE), 0);
  }

  const [first, second] = [false, true]
    .map((distant) => branches.filter(({ cluster }) => cluster.distant === distant))
    .filter((members) => members.length > 0)
    .map(group);
  // Nothing reads the bound of a root over both.
  return second ? yield* join(first, second, (either) => either) : first ? yield* first : null;
}
