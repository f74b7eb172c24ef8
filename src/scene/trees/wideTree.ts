import { type BinaryTree, buildBinaryTree, rightChild } from './binaryTree';
import { type Boxes, clearBox, growBox, halfArea } from './boxes';

export const WIDTH = 4;

/**
 * The shape of a four-wide tree, without boxes, so that it can be fitted to moved items.
 * A link is 0 for none, a node's number plus one, or minus one less a leaf's first item times WIDTH and its count less one.
 */
export interface WideTree {
  /** The items, leaf by leaf. */
  order: Uint32Array;
  root: number;
  /** WIDTH links a node. Children come after their parents. */
  links: Int32Array;
  depth: number;
}

export const leafStart = (link: number) => ~link >> 2;
export const leafCount = (link: number) => (~link & 3) + 1;

/** Traversal takes one turn for a node and one for a triangle, and their fetches cost more than their arithmetic. */
const NODE_COST = 1;
const ITEM_COST = 1.1;

/** The least cost of each subtree as 1 to WIDTH links. Ylitie et al. 2017, "Efficient Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs". */
function planCollapse(tree: BinaryTree, boxes: Boxes, leafSize: number) {
  const nodeCount = tree.counts.length;
  const nodeBoxes = new Float32Array(nodeCount * 6);
  const costs = new Float64Array(nodeCount * WIDTH);
  /** How many of a subtree's links go to its left child; 0 where it is best as a single link. */
  const leftShares = new Uint8Array(nodeCount * WIDTH);
  const isLeaf = new Uint8Array(nodeCount);

  for (let node = nodeCount - 1; node >= 0; node--) {
    const count = tree.counts[node];
    const at = node * WIDTH;
    clearBox(nodeBoxes, node);
    if (count === 1) {
      growBox(nodeBoxes, node, boxes, tree.order[tree.starts[node]]);
      costs.fill(halfArea(nodeBoxes, node) * ITEM_COST, at, at + WIDTH);
      isLeaf[node] = 1;
      continue;
    }
    const right = rightChild(tree, node);
    growBox(nodeBoxes, node, nodeBoxes, node + 1);
    growBox(nodeBoxes, node, nodeBoxes, right);
    for (let links = 2; links <= WIDTH; links++) {
      for (let left = 1; left < links; left++) {
        const cost = costs[at + WIDTH + left - 1] + costs[right * WIDTH + links - left - 1];
        if (left > 1 && cost >= costs[at + links - 1]) continue;
        costs[at + links - 1] = cost;
        leftShares[at + links - 1] = left;
      }
    }
    const area = halfArea(nodeBoxes, node);
    const asNode = area * NODE_COST + costs[at + WIDTH - 1];
    isLeaf[node] = +(count <= leafSize && area * ITEM_COST * count <= asNode);
    costs[at] = isLeaf[node] ? area * ITEM_COST * count : asNode;
    for (let links = 2; links < WIDTH; links++) {
      if (costs[at] > costs[at + links - 1]) continue;
      costs[at + links - 1] = costs[at];
      leftShares[at + links - 1] = 0;
    }
  }
  return { leftShares, isLeaf };
}

/** `boxes` holds at least one. `leafSize` is at most 4. */
export function buildWideTree(boxes: Boxes, leafSize: number): WideTree {
  const tree = buildBinaryTree(boxes);
  const { leftShares, isLeaf } = planCollapse(tree, boxes, leafSize);
  const links = new Int32Array(tree.order.length * WIDTH);
  let nodeCount = 0;
  let depth = 0;

  /** Fills up to `room` links from `slot` on, and returns the next free slot. */
  const spread = (node: number, room: number, slot: number, level: number): number => {
    const left = leftShares[node * WIDTH + room - 1];
    if (left > 0) return spread(rightChild(tree, node), room - left, spread(node + 1, left, slot, level), level);
    links[slot] = linkTo(node, level + 1);
    return slot + 1;
  };
  const linkTo = (node: number, level: number): number => {
    if (isLeaf[node]) return ~((tree.starts[node] << 2) | (tree.counts[node] - 1));
    const number = nodeCount++;
    depth = Math.max(depth, level);
    spread(node, WIDTH, number * WIDTH, level);
    return number + 1;
  };

  const root = linkTo(0, 1);
  return { order: tree.order, root, links: links.slice(0, nodeCount * WIDTH), depth };
}
