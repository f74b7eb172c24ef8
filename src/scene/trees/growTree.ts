import { type Steps, WAITING } from '../steps';
import type { Boxes } from './boxes';
import { buildWideTree, type WideTree, wideTreeSteps } from './wideTree';
import { areWorkersRefused, sendToWorker } from './workers';

/** A smaller tree is built sooner than it is sent. */
const LEAST_FOR_A_WORKER = 256;
/** The most items built in one go on the main thread: about 5 ms. */
const PIECE_SIZE = 2048;

/** Builds a tree at once, or in a worker, or in slices where workers are refused. `newBoxes` gives an array that may be given away. */
export function* growTree(newBoxes: () => Steps<Boxes>, leafSize: number, inBackground: boolean): Steps<WideTree> {
  for (;;) {
    const boxes = yield* newBoxes();
    if (!inBackground || boxes.length / 6 < LEAST_FOR_A_WORKER) return buildWideTree(boxes, leafSize);
    if (areWorkersRefused()) return yield* wideTreeSteps(boxes, leafSize, PIECE_SIZE);
    const job = sendToWorker(boxes, leafSize);
    while (!job.isOver) yield WAITING;
    if (job.tree) return job.tree;
  }
}
