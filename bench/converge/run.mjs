import { parseArgs } from 'node:util';
import { launchBrowser } from '../../tools/browser.mjs';
import { gpuProcessClock, openPage, savePicture, serve } from '../host.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    measures: { type: 'string', default: 'adaptive,orbit,strips' },
    size: { type: 'string', default: '256' },
    samples: { type: 'string', default: '1024' },
    'noise-target': { type: 'string' },
    // Samples a pixel that fit in a frame, to see motion as a faster or slower device would draw it.
    speed: { type: 'string' },
    // Of the orbit, each of two degrees. Only the first has a target.
    frames: { type: 'string', default: '1' },
    // CPU time of the GPU process in place of the clock, for a software renderer on a busy machine.
    cpu: { type: 'boolean' },
  },
});
const [size, samples, noiseTarget, speed, frames] = ['size', 'samples', 'noise-target', 'speed', 'frames'].map((name) => values[name] && Number(values[name]));
const options = { size, samples, noiseTarget, speed, frames };
const SCENES = ['plain-sofa', 'plain-vase', 'plain-wicker'];

const against = (value, isMet, target) => `${value.toFixed(2)} (${isMet(value) ? 'meets' : 'MISSES'} ${target})`;
const twice = (gain) => against(gain, (value) => value >= 2, '2');
const nearOne = (ratio) => against(ratio, (value) => value >= 2 / 3 && value <= 1.5, '0.67 to 1.5');

/** For each module beside this one, the rows to print of its result. */
const MEASURES = {
  adaptive: ({ seconds, meanSamples, gains: [worst, whole], noise, trueNoise, evenNoiseRatios, progressOff, bias }) => ({
    'seconds': seconds.toFixed(1),
    'mean samples': meanSamples.toFixed(0),
    'sooner, worst region': twice(worst.time),
    'fewer samples, worst region': worst.samples.toFixed(2),
    'sooner, whole picture': twice(whole.time),
    'fewer samples, whole picture': whole.samples.toFixed(2),
    'noise': noise.toFixed(4),
    'noise / true error': nearOne(noise / trueNoise),
    'the same, even, 16 samples up': evenNoiseRatios.map((ratio) => ratio.toFixed(1)).join(' '),
    'progress, most off the clock': progressOff.toFixed(2),
    'bias against even, %': (100 * bias).toFixed(3),
  }),
  orbit: ({ traced, warmSamples, warmError, coldError }) => ({
    [`frame after ${2 * frames} degrees`]: !traced ? 'raster' : warmSamples > 0 ? `${warmSamples} samples` : 'lower resolution',
    'its error': warmError.toExponential(1),
    'error of a cold frame': coldError.toExponential(1),
    'ratio': frames > 1 ? (warmError / coldError).toFixed(2) : against(warmError / coldError, (value) => value <= 0.25, '0.25'),
  }),
  strips: ({ moves }) => Object.fromEntries(['orbit', 'moving object'].map((name, i) => (
    [name, `${moves[i].milliseconds.toFixed(0)} ms a frame, ${(100 * moves[i].tracedShare).toFixed(0)}% traced`]
  ))),
};

await using server = await serve();
await using browser = await launchBrowser();
const gpuSeconds = await gpuProcessClock(browser);
for (const measure of values.measures.split(',')) {
  if (!MEASURES[measure]) throw new Error(`--measures takes ${Object.keys(MEASURES).join(', ')}, but has ${measure}.`);
  const table = {};
  for (const scene of positionals.length > 0 ? positionals : SCENES) {
    const page = await openPage(browser, server);
    await page.exposeFunction('readClock', values.cpu ? gpuSeconds : () => performance.now() / 1000);
    const result = await page.evaluate(async ([file, ...args]) => (await import(`/bench/converge/${file}.ts`)).measure(...args), [measure, scene, options]);
    for (const [name, url] of Object.entries(result.pictures)) savePicture(`converge/${scene}-${name}`, url);
    for (const [row, cell] of Object.entries(MEASURES[measure](result))) (table[row] ??= {})[scene] = cell;
    await page.close();
  }
  console.table(table);
}
