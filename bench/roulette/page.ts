import { PathTracer, type Settings } from 'react-path-traced/core';
import { mean, noise } from '../measures';
import { toPngUrl } from '../picture';
import { BOUNCES } from '../scenes.js';
import { createStage } from '../stage';

/** Seconds, given by run.mjs. */
declare function readClock(): Promise<number>;

interface Options {
  modes: Settings['roulette'][];
  size: number;
  samples: number;
  runs: number;
}

/** For each mode: the noise and time of `samples`, with its learning. */
export async function measure(name: string, { modes, size, samples, runs }: Options) {
  const { renderer, scene, camera } = await createStage(name, size);
  const tracer = new PathTracer(renderer, { bounces: BOUNCES, denoise: false, noiseTarget: 0 });
  async function run(settings: Partial<Settings>) {
    const began = await readClock();
    tracer.set(settings);
    await tracer.render(scene, camera);
    const picture = await tracer.readPixels();
    return { picture, seconds: (await readClock()) - began };
  }

  const results = [];
  for (const roulette of modes) {
    // Enough to compile every shader, that of light paths too.
    await run({ roulette, seed: 0, samples: 4 });
    const done: Awaited<ReturnType<typeof run>>[] = [];
    while (done.length < runs) done.push(await run({ seed: done.length + 1, samples }));
    const pairs = done.flatMap((a, i) => done.slice(i + 1).map((b) => noise(a.picture, b.picture)));
    results.push({ roulette, noise: mean(pairs), seconds: mean(done.map(({ seconds }) => seconds)), png: toPngUrl(done[0].picture) });
  }
  tracer.dispose();
  return results;
}
