import type { Texels } from '../../layout/defineRecord';
import { packDirection } from '../../layout/octahedral';
import { clusterRecord } from '../../layout/records';
import { buildBinaryTree, rightChild } from '../trees/binaryTree';
import { mergeClusters } from './clusters';
import type { Cluster } from './Emitter';

/** Marks a child as the address of a light. */
export const LEAF = 2 ** 31;
/** The rank of a light that is not in the tree. */
export const NO_RANK = 2 ** 32 - 1;

/** Covers the rounding of a packed axis. */
const ANGLE_MARGIN = 1e-3;

export interface Leaf {
  address: number;
  cluster: Cluster;
}

interface Subtree {
  link: number;
  cluster: Cluster;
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
function paddedBoxes(leaves: Leaf[]): Float32Array {
  const reach = leaves.reduce((most, { cluster }) => Math.max(most, cluster.center.distanceTo(leaves[0].cluster.center)), 0);
  const boxes = new Float32Array(leaves.length * 6);
  leaves.forEach(({ cluster: { center, extent } }, i) => {
    const padded = extent.clone().addScalar(reach / leaves.length);
    center.clone().sub(padded).toArray(boxes, i * 6);
    padded.add(center).toArray(boxes, i * 6 + 3);
  });
  return boxes;
}

/** Writes the tree, with local and distant lights on either side of its root. Returns the root, and the leaves in order of rank. */
export function packLightTree(heap: Texels, address: number, leaves: Leaf[]): { root: number; ranked: Leaf[] } {
  const ranked: Leaf[] = [];

  const join = (buildLeft: () => Subtree, buildRight: () => Subtree, merge = mergeClusters): Subtree => {
    const left = buildLeft();
    const number = ranked.length - 1;
    const right = buildRight();
    [left, right].forEach((child, side) => writeCluster(heap, address + (2 * number + side) * clusterRecord.texels, child));
    return { link: number, cluster: merge(left.cluster, right.cluster) };
  };

  const group = (members: Leaf[]) => (): Subtree => {
    const tree = buildBinaryTree(paddedBoxes(members));
    const visit = (node: number): Subtree => {
      if (tree.counts[node] > 1) return join(() => visit(node + 1), () => visit(rightChild(tree, node)));
      const leaf = members[tree.order[tree.starts[node]]];
      ranked.push(leaf);
      return { link: LEAF + leaf.address, cluster: leaf.cluster };
    };
    return visit(0);
  };

  const [first, second] = [false, true]
    .map((distant) => leaves.filter(({ cluster }) => cluster.distant === distant))
    .filter((members) => members.length > 0)
    .map(group);
  // Nothing reads the root's own bound.
  const root = second ? join(first, second, (either) => either).link : first ? first().link : LEAF;
  return { root, ranked };
}
