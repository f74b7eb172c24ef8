import { atOnce, CHUNK, inChunks, type Steps } from '../steps';
import { type BinaryTree, binaryTreeSteps, rightChild } from './binaryTree';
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
function* planCollapse(tree: BinaryTree, boxes: Boxes, leafSize: number): Steps<{ leftShares: Uint8Array; isLeaf: Uint8Array }> {
  const nodeCount = tree.counts.length;
  const nodeBoxes = new Float32Array(nodeCount * 6);
  const costs = new Float64Array(nodeCount * WIDTH);
  /** How many of a subtree's links go to its left child; 0 where it is best as a single link. */
  const leftShares = new Uint8Array(nodeCount * WIDTH);
  const isLeaf = new Uint8Array(nodeCount);

  const plan = (node: number) => {
    const count = tree.counts[node];
    const at = node * WIDTH;
    clearBox(nodeBoxes, node);
    if (count === 1) {
      growBox(nodeBoxes, node, boxes, tree.order[tree.starts[node]]);
      costs.fill(halfArea(nodeBoxes, node) * ITEM_COST, at, at + WIDTH);
      isLeaf[node] = 1;
      return;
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
  };
  yield* inChunks(nodeCount, (from, to) => {
    for (let i = from; i < to; i++) plan(nodeCount - 1 - i);
  });
  return { leftShares, isLeaf };
}

/** `boxes` holds at least one. `leafSize` is at most 4. No step handles more than `pieceSize` items. */
export function* wideTreeSteps(boxes: Boxes, leafSize: number, pieceSize: number): Steps<WideTree> {
  const tree = yield* binaryTreeSteps(boxes, pieceSize);
  const { leftShares, isLeaf } = yield* planCollapse(tree, boxes, leafSize);
  const links = new Int32Array(tree.order.length * WIDTH);
  let [root, nodeCount, depth] = [0, 0, 0];
  /** Subtrees that wait to become one link each. The root's slot is -1. */
  const waiting = [{ node: 0, slot: -1, level: 1 }];

  /** Shares up to `room` links from `slot` on among a subtree, and returns the next free slot. */
  const spread = (node: number, room: number, slot: number, level: number): number => {
    const left = leftShares[node * WIDTH + room - 1];
    if (left > 0) return spread(rightChild(tree, node), room - left, spread(node + 1, left, slot, level), level);
    waiting.push({ node, slot, level });
    return slot + 1;
  };

  for (let turn = 1; waiting.length > 0; turn++) {
    const { node, slot, level } = waiting.pop()!;
    const link = isLeaf[node] ? ~((tree.starts[node] << 2) | (tree.counts[node] - 1)) : ++nodeCount;
    if (slot < 0) root = link;
    else links[slot] = link;
    if (link > 0) {
      depth = Math.max(depth, level);
      spread(node, WIDTH, (link - 1) * WIDTH, level + 1);
    }
    if (turn % CHUNK === 0) yield;
  }
  return { order: tree.order, root, links: links.slice(0, nodeCount * WIDTH), depth };
}

export const buildWideTree = (boxes: Boxes, leafSize: number) => atOnce(wideTreeSteps(boxes, leafSize, Infinity));
