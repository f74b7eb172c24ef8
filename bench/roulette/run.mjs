import { parseArgs } from 'node:util';
import { launchBrowser } from '../../tools/browser.mjs';
import { gpuProcessClock, openPage, savePicture, serve } from '../host.mjs';
import { SCENES, SIZE } from '../yardstick.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    modes: { type: 'string', default: 'off,adrrs,ears' },
    size: { type: 'string', default: String(SIZE) },
    samples: { type: 'string', default: '256' },
    runs: { type: 'string', default: '2' },
    // CPU time of the GPU process in place of the clock, for a software renderer on a busy machine.
    cpu: { type: 'boolean' },
    pictures: { type: 'boolean' },
  },
});
const options = { modes: [...new Set(['throughput', ...values.modes.split(',')])], size: Number(values.size), samples: Number(values.samples), runs: Number(values.runs) };
if (!(options.runs >= 2)) throw new Error('--runs must be 2 or more, as noise is the difference between runs.');
const USUAL = ['cornell', 'sky', 'many-lights', 'caustics', 'spotlight', 'sofa-sun', 'vase'];
const scenes = positionals.length > 0 ? positionals : SCENES.filter(({ name, needsAssets }) => USUAL.includes(name) && (!needsAssets || process.env.RPT_ASSETS)).map(({ name }) => name);

await using server = await serve();
await using browser = await launchBrowser();
const gpuSeconds = await gpuProcessClock(browser);
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const others = options.modes.slice(1);
const products = others.map(() => 1);
console.log("Noise at equal time as a share of that of 'throughput', so lower is better. In brackets, the shares of noise and of time at equal samples.\n");
row('Scene', ...others.map((mode) => `\`'${mode}'\``));
row('---', ...others.map(() => '---'));
for (const scene of scenes) {
  const page = await openPage(browser, server);
  await page.exposeFunction('readClock', values.cpu ? gpuSeconds : () => performance.now() / 1000);
  const [base, ...results] = await page.evaluate(async (args) => (await import('/bench/roulette/page.ts')).measure(...args), [scene, options]);
  await page.close();
  if (values.pictures) for (const { roulette, png } of [base, ...results]) savePicture(`roulette/${scene}-${roulette}`, png);
  console.error(`${scene}: 'throughput' has noise ${base.noise.toExponential(3)} after ${base.seconds.toFixed(2)} s`);
  row(scene, ...results.map(({ noise, seconds }, i) => {
    const shares = [noise / base.noise, seconds / base.seconds];
    products[i] *= shares[0] * shares[1];
    return `${(shares[0] * shares[1]).toFixed(2)} (${shares.map((share) => share.toFixed(2)).join(' × ')})`;
  }));
}
row('Geometric mean', ...products.map((product) => (product ** (1 / scenes.length)).toFixed(2)));
