// The longest tasks of a product page's main thread, from mount until the picture is complete.
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { launchBrowser, pickBackend } from '../../tools/browser.mjs';
import { ASSETS_URL, openBuilt, serveBuilt } from './site.mjs';
import { tasksOf } from './tasks.mjs';

const LIMIT_MS = 50;
const MODELS = ['GlamVelvetSofa', 'GlassVaseFlowers', 'StanfordBunny'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { backend: { type: 'string' }, width: { type: 'string', default: '400' }, samples: { type: 'string', default: '32' }, environment: { type: 'string' }, tasks: { type: 'boolean' } },
});
if (!process.env.RPT_ASSETS) throw new Error('Set RPT_ASSETS to the folder of models. See docs/benchmark.md.');

async function measure(server, model) {
  await using browser = await launchBrowser({ backend: pickBackend(values.backend), coldShaders: true });
  const page = await openBuilt(browser, server);
  await browser.startTracing(page, { categories: ['blink.user_timing', 'disabled-by-default-devtools.timeline'] });
  const environment = values.environment && `${ASSETS_URL}/environments/${basename(values.environment)}`;
  const product = { model: `${ASSETS_URL}/models/${model}.glb`, environment, width: Number(values.width), samples: Number(values.samples) };
  await page.evaluate((options) => (performance.mark('mount'), globalThis.showProduct(options)), product);
  return tasksOf(await browser.stopTracing());
}

const rounded = (task) => Object.fromEntries(Object.entries(task).map(([name, value]) => [name, typeof value === 'number' ? Math.round(value) : value]));

await using server = await serveBuilt(import.meta.dirname);
const rows = {};
try {
  for (const model of positionals.length > 0 ? positionals : MODELS) {
    const tasks = await measure(server, model);
    const longest = (kind) => Math.round(Math.max(...tasks.map((task) => task[kind])));
    const over = (kind) => tasks.filter((task) => task[kind] > LIMIT_MS).length;
    if (values.tasks) console.table(tasks.filter(({ cpu, clock }) => Math.max(2 * cpu, clock) > LIMIT_MS).map(rounded));
    rows[model] = {
      'longest, CPU ms': longest('cpu'),
      'longest, clock ms': longest('clock'),
      'longest link, ms': longest('link'),
      [`over ${LIMIT_MS}, CPU`]: over('cpu'),
      [`over ${LIMIT_MS}, clock`]: over('clock'),
      target: over('clock') > 0 ? 'MISSED' : 'met',
    };
  }
} finally {
  console.table(rows);
}
