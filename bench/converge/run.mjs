import { parseArgs } from 'node:util';
import { launchBrowser } from '../../tools/browser.mjs';
import { openPage, savePicture, serve } from '../host.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    measures: { type: 'string', default: 'adaptive,orbit' },
    size: { type: 'string', default: '256' },
    samples: { type: 'string', default: '1024' },
    'noise-target': { type: 'string' },
    // CPU time of the GPU process in place of the clock, for a software renderer on a busy machine.
    cpu: { type: 'boolean' },
  },
});
const options = { size: Number(values.size), samples: Number(values.samples), noiseTarget: values['noise-target'] && Number(values['noise-target']) };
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
};

const server = await serve();
const browser = await launchBrowser();
try {
  const session = await browser.newBrowserCDPSession();
  const gpuSeconds = async () => (await session.send('SystemInfo.getProcessInfo')).processInfo.find(({ type }) => type === 'GPU').cpuTime;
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
} finally {
  await browser.close();
  await server.close();
}
