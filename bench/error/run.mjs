// The denoiser against its targets. docs/denoising.md describes each measure.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { launchBrowser } from '../../tools/browser.mjs';
import { ROOT } from '../../tools/vite.mjs';
import { gpuProcessClock, openPage, savePicture, serve } from '../host.mjs';
import { plot } from './plot.mjs';

/** The error of Cycles with Open Image Denoise 2.5, at 16 samples and 256 x 256. */
const RIVAL = { cornell: 1.7e-5, sky: 6.1e-6, bunny: 2.2e-5, punctual: 1.9e-5, 'sofa-sun': 3.0e-5, caustics: 1.1e-4 };

/** Scenes like those that the denoiser was trained on, from seeds that it was not. Its hand-set constants were tuned on all but the last two kinds. */
const UNSEEN = ['plain', 'rich', 'glints', 'shadows', 'trinkets', 'glassware', 'sparkle', 'panel', 'shadedPanel', 'faintPanel', 'sheets']
  .flatMap((kind, i) => [0, 1, 2, 100, 101, 102].map((j) => `${kind}-${9000 + 3 * i + j}`));

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    measures: { type: 'string', default: 'rival,products,time,share' },
    size: { type: 'string' },
    truth: { type: 'string' },
    most: { type: 'string', default: '4096' },
    plot: { type: 'string', default: join(ROOT, 'docs/error-against-time.svg') },
    // CPU time of the GPU process in place of the clock, for a software renderer on a busy machine.
    cpu: { type: 'boolean' },
  },
});
for (const name of ['size', 'truth', 'most']) {
  if (!/^[1-9]\d*$/.test(values[name] ?? '1')) throw new Error(`--${name} must be a positive whole number, but is '${values[name]}'.`);
}
const sizeOr = (size) => Number(values.size ?? size);
const scenesOr = (scenes) => (positionals.length > 0 ? positionals : scenes);

const geometricMean = (list) => Math.exp(list.reduce((total, value) => total + Math.log(value), 0) / list.length);
const doublings = (most) => Array.from({ length: Math.floor(Math.log2(most)) + 1 }, (_, i) => 2 ** i);
const short = (error) => error.toExponential(2);
const gainOf = ({ raw, denoised }) => raw.error / denoised.error;
const verdict = (title, result, target, isMet) => console.log(`${title}: ${result} (${isMet ? 'meets' : 'MISSES'} ${target})\n`);

/** Runs a function of page.ts in a page of its own. */
async function call(name, ...args) {
  const page = await openPage(browser, server);
  await page.exposeFunction('readClock', values.cpu ? gpuSeconds : () => performance.now() / 1000);
  const result = await page.evaluate(async ([name, args]) => (await import('/bench/error/page.ts'))[name](...args), [name, args]);
  await page.close();
  return result;
}

async function sweepEach(scenes, ...args) {
  const sweeps = {};
  let device;
  for (const scene of scenes) {
    ({ device, steps: sweeps[scene] } = await call('sweep', scene, ...args));
    for (const step of sweeps[scene]) for (const kind of ['raw', 'denoised']) savePicture(`error/${scene}-${step.samples}-${kind}`, step[kind].png);
  }
  return { sweeps, device };
}

const printRows = (byScene, row) => console.table(Object.fromEntries(Object.entries(byScene).map(([scene, value]) => [scene, row(value, scene)])));
const errorsAt = (steps) => Object.fromEntries(steps.map((step) => [step.samples, `${short(step.denoised.error)} (raw / ${gainOf(step).toFixed(1)})`]));

const MEASURES = {
  async rival() {
    const scenes = scenesOr(Object.keys(RIVAL)).filter((scene) => scene in RIVAL);
    const { sweeps } = await sweepEach(scenes, 256, [1, 4, 16]);
    printRows(sweeps, (steps, scene) => ({ ...errorsAt(steps), 'Open Image Denoise at 16': short(RIVAL[scene]) }));
    const ratio = geometricMean(scenes.map((scene) => sweeps[scene].at(-1).denoised.error / RIVAL[scene]));
    verdict(`Our error over Open Image Denoise's, mean of ${scenes.length} scenes`, ratio.toFixed(2), 'at most 1', ratio <= 1);
  },

  async products() {
    const { sweeps } = await sweepEach(scenesOr(['sofa', 'vase', 'wicker', 'million']), sizeOr(256), [1, 4, 16, 64], Number(values.truth ?? 256));
    printRows(sweeps, errorsAt);
    const least = Math.min(...Object.values(sweeps).map((steps) => gainOf(steps[2])));
    verdict('Raw error over denoised at 16 samples, lowest', least.toFixed(1), 'at least 5', least >= 5);
  },

  async time() {
    const [size, most] = [sizeOr(128), Number(values.most)];
    const counts = doublings(most);
    const { sweeps, device } = await sweepEach(scenesOr(['cornell', 'sofa', 'plain-vase']), size, counts, Number(values.truth ?? most));
    for (const [scene, steps] of Object.entries(sweeps)) {
      const cells = ({ error, seconds }) => `${short(error)} in ${seconds.toFixed(2)} s`;
      console.table(steps.map((step) => ({ [scene]: step.samples, raw: cells(step.raw), denoised: cells(step.denoised), gain: gainOf(step).toFixed(2) })));
    }
    const least = Math.min(...Object.values(sweeps).flat().map(gainOf));
    verdict(`Raw error over denoised from 1 to ${counts.at(-1)} samples, lowest`, least.toFixed(2), 'at least 1', least >= 1);
    writeFileSync(values.plot, plot(sweeps, `1 to ${counts.at(-1)} samples at ${size} x ${size}, on ${device}${values.cpu ? ', in CPU time' : ''}`));
  },

  async unseen() {
    const { sweeps } = await sweepEach(scenesOr(UNSEEN), sizeOr(40), doublings(1024), Number(values.truth ?? 1536));
    printRows(sweeps, (steps) => Object.fromEntries(steps.map((step) => [step.samples, gainOf(step).toFixed(2)])));
    const worse = Object.values(sweeps).filter((steps) => steps.some((step) => gainOf(step) < 1)).length;
    verdict(`Scenes of ${Object.keys(sweeps).length} that are worse than raw at some count`, worse, 'none', worse === 0);
  },

  async share() {
    const seconds = {};
    for (const scene of scenesOr(['cornell', 'plain-sofa', 'plain-vase'])) seconds[scene] = await call('converge', scene, sizeOr(256));
    const shareOf = ({ whole, guides, filter }) => (100 * (guides + filter)) / whole;
    printRows(seconds, (parts) => ({ 'whole, s': parts.whole.toFixed(1), 'guides, s': parts.guides.toFixed(2), 'filter, s': parts.filter.toFixed(2), 'share, %': shareOf(parts).toFixed(1) }));
    const most = Math.max(...Object.values(seconds).map(shareOf));
    verdict("The denoiser's share of the time to a finished picture, highest", `${most.toFixed(1)}%`, 'at most 15%', most <= 15);
  },
};

const measures = values.measures.split(',');
const unknown = measures.find((measure) => !Object.hasOwn(MEASURES, measure));
if (unknown !== undefined) throw new Error(`--measures takes any of ${Object.keys(MEASURES).join(', ')}, but was given '${unknown}'.`);

await using server = await serve();
await using browser = await launchBrowser();
const gpuSeconds = await gpuProcessClock(browser);
for (const measure of measures) await MEASURES[measure]();
