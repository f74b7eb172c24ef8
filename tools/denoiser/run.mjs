// Renders random scenes into .scratch/denoiser/, keeping those already there, and trains a part of the denoiser on them.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { serialize } from 'node:v8';
import { build } from 'esbuild';
import { openPage, serve } from '../../bench/host.mjs';
import { launchBrowser } from '../browser.mjs';
import { ROOT } from '../vite.mjs';
import { FINISH_SCENES, STEP_SCENES } from './trainingSets.mjs';

/** `render` names a function of page.ts, and `fit` one of fit.ts. */
const PARTS = {
  steps: { scenes: STEP_SCENES, render: 'renderForSteps', fit: 'fitSteps', weights: 'denoiserWeights.ts', turns: 8000 },
  finish: { scenes: FINISH_SCENES, render: 'renderForFinish', fit: 'fitFinish', weights: 'finishWeights.ts', turns: 120_000 },
};

const { values, positionals: [name] } = parseArgs({ allowPositionals: true, options: { turns: { type: 'string' }, fresh: { type: 'boolean', default: false } } });
if (!Object.hasOwn(PARTS, name)) throw new Error(`Name the part to train: ${Object.keys(PARTS).join(' or ')}.`);
const part = PARTS[name];
const turns = Number(values.turns ?? part.turns);
if (!(Number.isInteger(turns) && turns >= 0)) throw new Error('--turns must be a whole number.');

const folder = join(ROOT, '.scratch/denoiser', name);
const files = part.scenes.map(([index]) => join(folder, `${index}.films`));
mkdirSync(folder, { recursive: true });
// A block, so that the browser is closed before the training.
{
  await using server = await serve();
  await using browser = await launchBrowser();
  // Rich scenes have a page to themselves, so that their shader does not slow the others.
  const pages = [await openPage(browser, server), await openPage(browser, server)];
  for (const [i, scene] of part.scenes.entries()) {
    if (existsSync(files[i])) continue;
    const page = pages[Number(!/plain|shadows/.test(scene[1]))];
    writeFileSync(files[i], serialize(await page.evaluate(async ([render, scene]) => (await import('/tools/denoiser/page.ts'))[render](...scene), [part.render, scene])));
    console.log(`Rendered ${i + 1} of ${files.length}`);
  }
}

if (turns > 0) {
  const outfile = join(ROOT, '.scratch/fit.mjs');
  await build({ entryPoints: [join(import.meta.dirname, 'fit.ts')], outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
  (await import(pathToFileURL(outfile).href))[part.fit](files, join(ROOT, 'src/gpu', part.weights), turns, values.fresh);
}
