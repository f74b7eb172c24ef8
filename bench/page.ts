import type { Run, Start } from './contenders/contender';
import { bias, mean, noise } from './measures';
import { type Picture, toPngUrl } from './picture';
import { loadReference, referenceUrl } from './references';
import { createStage, deviceName, type Stage } from './stage';

/** One contender on one scene. */
interface Job {
  contender: keyof typeof CONTENDERS;
  scene: string;
  size: number;
  measures: ('noise' | 'start' | 'bias')[];
  seconds: number;
  runs: number;
  biasSamples: number;
}

interface Result {
  device: string;
  startSeconds?: number;
  noise?: number;
  samplesPerSecond?: number;
  /** The mean time that a run really took. */
  runSeconds?: number;
  bias?: number;
  /** The data URL of the last picture made. */
  png?: string;
}

// Loaded on demand, so that either can be measured while the other is broken.
const CONTENDERS = { ours: () => import('./contenders/ours'), peer: () => import('./contenders/peer'), webgpu: () => import('./contenders/webgpu') };

async function timed<T>(work: () => Promise<T>) {
  const began = performance.now();
  const value = await work();
  return { value, seconds: (performance.now() - began) / 1000 };
}

async function timedRun(run: Run, seconds: number) {
  const before = run.samples;
  const { value: picture, seconds: took } = await timed(() => run.traceFor(seconds).then(run.read));
  return { picture, took, samples: run.samples - before };
}

async function measureNoise(stage: Stage, start: Start, first: Run, { seconds, runs }: Job) {
  const done = [await timedRun(first, seconds)];
  while (done.length < runs) done.push(await timedRun(await start(stage, done.length + 1), seconds));
  const pairs = done.flatMap((a, i) => done.slice(i + 1).map((b) => noise(a.picture, b.picture)));
  if (pairs.includes(0)) throw new Error('Two seeds gave the same picture.');
  const runSeconds = mean(done.map(({ took }) => took));
  const samplesPerSecond = mean(done.map(({ samples }) => samples)) / runSeconds;
  return { figures: { noise: mean(pairs), samplesPerSecond, runSeconds }, picture: done[0].picture };
}

/** Call once in a fresh browser: only the first start is cold. */
export async function measure(job: Job): Promise<Result> {
  const { contender, scene, measures, biasSamples } = job;
  const { start } = await CONTENDERS[contender]();
  const stage = await createStage(scene, job.size);
  const result: Result = { device: deviceName(stage.renderer) };
  let picture: Picture | undefined;

  if (measures.includes('start') || measures.includes('noise')) {
    const first = await timed(() => start(stage, 1));
    result.device = first.value.device ?? result.device;
    if (measures.includes('start')) result.startSeconds = first.seconds;
    if (measures.includes('noise')) {
      const measured = await measureNoise(stage, start, first.value, job);
      Object.assign(result, measured.figures);
      picture = measured.picture;
    }
  }

  const reference = measures.includes('bias') && referenceUrl(scene);
  if (reference) {
    // The peer would take minutes to converge, so its figure is from a timed run and holds that run's noise.
    if (contender === 'ours') picture = await (await CONTENDERS.ours()).converge(stage, biasSamples);
    if (picture) result.bias = bias(picture, await loadReference(reference));
  }

  if (stage.renderer.getContext().isContextLost()) throw new Error('The WebGL context was lost.');
  return { ...result, png: picture && toPngUrl(picture) };
}
