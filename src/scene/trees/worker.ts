import type { Boxes } from './boxes';
import { buildWideTree } from './wideTree';

// The entry of the worker. It says with a null that it runs, and then answers requests in the order in which they came.
self.postMessage(null);
self.onmessage = ({ data: { boxes, leafSize } }: MessageEvent<{ boxes: Boxes; leafSize: number }>) => {
  const tree = buildWideTree(boxes, leafSize);
  self.postMessage(tree, { transfer: [tree.order.buffer, tree.links.buffer] });
};
