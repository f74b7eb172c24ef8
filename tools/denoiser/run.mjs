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

const { values } = parseArgs({
  options: { scenes: { type: 'string', default: '120' }, turns: { type: 'string', default: '2000' }, fresh: { type: 'boolean', default: false } },
});
const [scenes, turns] = [values.scenes, values.turns].map(Number);
if (![scenes, turns].every((count) => Number.isInteger(count) && count >= 0)) throw new Error('--scenes and --turns must be whole numbers.');

/** The last sixth are mostly caught shadows, which every product page has. */
const kindOf = (index) => (index >= 0.84 * scenes ? 'shadows' : index >= 0.6 * scenes ? 'glints' : index % 2 ? 'rich' : 'plain');

/** One pair in six is small and runs long, to teach when to leave a picture alone. */
function jobFor(index) {
  const pair = index >> 1;
  return [index, kindOf(index), ...(pair % 6 === 5 ? [40, [16, 128, 512], 768] : [72, [1, [2, 8, 32][pair % 3], 4, 16, 64].sort((a, b) => a - b), 160])];
}

mkdirSync(FOLDER, { recursive: true });
const server = await serve();
const browser = await launchBrowser();
try {
  // Rich scenes have a page to themselves, so that their shader does not slow the others.
  const pages = [await openPage(browser, server), await openPage(browser, server)];
  for (let index = 0; index < scenes; index++) {
    const path = join(FOLDER, `${index}.films`);
    if (existsSync(path)) continue;
    writeFileSync(path, serialize(await pages[Number(/rich|glints/.test(kindOf(index)))].evaluate(async (job) => (await import('/tools/denoiser/page.ts')).renderScene(...job), jobFor(index))));
    console.log(`Rendered ${index + 1} of ${scenes}`);
  }
} finally {
  await browser.close();
  await server.close();
}

if (turns > 0) {
  // Minifying puts constants in place, which speeds the inner loops.
  const outfile = join(ROOT, '.scratch/fit.mjs');
  await build({ entryPoints: [join(import.meta.dirname, 'fit.ts')], outfile, bundle: true, minifySyntax: true, platform: 'node', format: 'esm' });
  const { fit } = await import(pathToFileURL(outfile).href);
  fit(FOLDER, join(ROOT, 'src/gpu/denoiserWeights.ts'), turns, values.fresh);
}
