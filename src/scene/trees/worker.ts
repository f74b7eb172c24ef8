import type { Boxes } from './boxes';
import { buildWideTree } from './wideTree';

// The entry of the worker. It answers requests in the order in which they came.
self.onmessage = ({ data: { boxes, leafSize } }: MessageEvent<{ boxes: Boxes; leafSize: number }>) => {
  const tree = buildWideTree(boxes, leafSize);
  self.postMessage(tree, { transfer: [tree.order.buffer, tree.links.buffer] });
};
