import type { Boxes } from './boxes';
import type { WideTree } from './wideTree';

/** `tree` stays null if the job was ended early, or workers were refused. */
export interface Job {
  isOver: boolean;
  tree: WideTree | null;
}

const MOST_WORKERS = 4;
/** Long enough to outlast the gaps between the meshes of one load. */
const IDLE_MILLISECONDS = 500;

const workers = new Set<TreeWorker>();
/** The scenes that are waiting for trees. */
const clients = new Set<object>();
let refused = false;

/** Starts from a blob, so that an app's bundler has no worker file to find. */
class TreeWorker {
  readonly jobs: Job[] = [];
  isRunning = false;
  private worker: Worker | null = null;
  private url = '';
  private idleTimer: ReturnType<typeof setTimeout> | undefined;
  private readonly started = import('./worker?script').then(({ default: script }) => this.start(script));

  send(boxes: Boxes, leafSize: number): Job {
    const job = { isOver: false, tree: null };
    this.jobs.push(job);
    clearTimeout(this.idleTimer);
    this.started.then(() => this.worker?.postMessage({ boxes, leafSize }, [boxes.buffer])).catch(this.fail);
    return job;
  }

  end(): void {
    workers.delete(this);
    clearTimeout(this.idleTimer);
    this.worker?.terminate();
    this.worker = null;
    URL.revokeObjectURL(this.url);
    for (const job of this.jobs.splice(0)) job.isOver = true;
  }

  private start(script: string): void {
    if (!workers.has(this)) return;
    this.url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    // A content security policy refuses by throwing in some browsers, and by an error event in others.
    this.worker = new Worker(this.url, { name: 'react-path-traced' });
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.fail();
    };
    this.worker.onmessageerror = this.fail;
    this.worker.onmessage = ({ data: tree }: MessageEvent<WideTree | null>) => {
      this.isRunning = true;
      if (!tree) return;
      Object.assign(this.jobs.shift() ?? {}, { isOver: true, tree });
      if (this.jobs.length === 0) this.idleTimer = setTimeout(() => this.end(), IDLE_MILLISECONDS);
    };
  }

  private readonly fail = (): void => {
    refused ||= workers.has(this);
    this.end();
  };
}

export const areWorkersRefused = () => refused;

/** A worker needs the main thread to start, but not after that. */
export const isWorkerBuilding = () => [...workers].some(({ isRunning, jobs }) => isRunning && jobs.length > 0);

/** Gives `boxes` away to the least busy worker. */
export function sendToWorker(boxes: Boxes, leafSize: number): Job {
  let [worker] = [...workers].sort((a, b) => a.jobs.length - b.jobs.length);
  const hasSpareCore = workers.size < Math.min(navigator.hardwareConcurrency - 1, MOST_WORKERS);
  if (!worker || (worker.jobs.length > 0 && hasSpareCore)) workers.add((worker = new TreeWorker()));
  return worker.send(boxes, leafSize);
}

/** Says whether `client` is waiting for trees. When the last one stops, the workers end, even in the middle of a build. */
export function setWaitingForTrees(client: object, isWaiting: boolean): void {
  if (isWaiting) clients.add(client);
  else if (clients.delete(client) && clients.size === 0) for (const worker of workers) worker.end();
}
