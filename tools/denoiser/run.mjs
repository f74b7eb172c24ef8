// Renders random scenes into .scratch/denoiser/, keeping those already there, and trains the denoiser's weights on them.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { serialize } from 'node:v8';
import { build } from 'esbuild';
import { openPage, serve } from '../../bench/host.mjs';
import { launchBrowser } from '../browser.mjs';
import { ROOT } from '../vite.mjs';

const FOLDER = join(ROOT, '.scratch/denoiser');

const { values } = parseArgs({ options: { turns: { type: 'string', default: '8000' }, fresh: { type: 'boolean', default: false } } });
const turns = Number(values.turns);
if (!(Number.isInteger(turns) && turns >= 0)) throw new Error('--turns must be a whole number.');

/** The kind of each scene up to each number. Caught shadows have a run of their own, since every product page has them. */
const KINDS = [
  [72, 'plain', 'rich'], [101, 'glints'], [120, 'shadows'], [156, 'trinkets', 'trinkets', 'glassware'], [172, 'sparkle'], [220, 'panel'],
  [268, 'trinkets', 'shadedPanel'],
];
const SCENES = KINDS.at(-1)[0];

function kindOf(index) {
  const [, ...kinds] = KINDS.find(([end]) => index < end);
  return kinds[index % kinds.length];
}

/** The side, the counts of samples, and those of the truth. */
function sizesFor(index) {
  const pair = index >> 1;
  // These are small and run long, to teach when to leave a picture alone.
  if (index < 120 && pair % 6 === 5) return [40, [16, 128, 512], 768];
  const [size, truth] = { trinkets: [72, 256], glassware: [72, 256], sparkle: [72, 384], panel: [40, 768], shadedPanel: [40, 768] }[kindOf(index)] ?? [72, 160];
  return [size, [1, [2, 8, 32][pair % 3], 4, 16, 64].sort((a, b) => a - b), truth];
}

mkdirSync(FOLDER, { recursive: true });
// A block, so that the browser is closed before the training.
{
  await using server = await serve();
  await using browser = await launchBrowser();
  // Rich scenes have a page to themselves, so that their shader does not slow the others.
  const pages = [await openPage(browser, server), await openPage(browser, server)];
  for (let index = 0; index < SCENES; index++) {
    const path = join(FOLDER, `${index}.films`);
    if (existsSync(path)) continue;
    const page = pages[Number(!/plain|shadows/.test(kindOf(index)))];
    writeFileSync(path, serialize(await page.evaluate(async (job) => (await import('/tools/denoiser/page.ts')).renderScene(...job), [index, kindOf(index), ...sizesFor(index)])));
    console.log(`Rendered ${index + 1} of ${SCENES}`);
  }
}

if (turns > 0) {
  const outfile = join(ROOT, '.scratch/fit.mjs');
  await build({ entryPoints: [join(import.meta.dirname, 'fit.ts')], outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
  const { fit } = await import(pathToFileURL(outfile).href);
  fit(FOLDER, join(ROOT, 'src/gpu/denoiserWeights.ts'), turns, values.fresh);
}
