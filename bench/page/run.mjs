// The longest tasks of a product page's main thread, from mount until the picture is complete.
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import react from '@vitejs/plugin-react';
import { build, mergeConfig, preview } from 'vite';
import { launchBrowser } from '../../tools/browser.mjs';
import { fromSource, ROOT } from '../../tools/vite.mjs';
import { tasksOf } from './tasks.mjs';

const LIMIT_MS = 50;
const MODELS = ['GlamVelvetSofa', 'GlassVaseFlowers', 'StanfordBunny'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { width: { type: 'string', default: '400' }, samples: { type: 'string', default: '32' }, environment: { type: 'string' }, tasks: { type: 'boolean' } },
});
const { RPT_ASSETS } = process.env;
if (!RPT_ASSETS) throw new Error('Set RPT_ASSETS to the folder of models. See docs/benchmark.md.');

const config = mergeConfig(fromSource(), {
  configFile: false,
  root: import.meta.dirname,
  logLevel: 'error',
  plugins: [react()],
  build: { outDir: join(ROOT, '.scratch/bench-page'), emptyOutDir: true, minify: false },
});

async function measure(url, model) {
  const browser = await launchBrowser({ coldShaders: true });
  try {
    const page = await browser.newPage();
    page.on('pageerror', (error) => console.error(error));
    await page.route(/\/(models|environments)\//, (route) => route.fulfill({ path: join(RPT_ASSETS, new URL(route.request().url()).pathname) }));
    await page.goto(url);
    await browser.startTracing(page, { categories: ['blink.user_timing', 'disabled-by-default-devtools.timeline'] });
    const environment = values.environment && `/environments/${basename(values.environment)}`;
    const product = { model: `/models/${model}.glb`, environment, width: Number(values.width), samples: Number(values.samples) };
    await page.evaluate((options) => (performance.mark('mount'), globalThis.showProduct(options)), product);
    return tasksOf(await browser.stopTracing());
  } finally {
    await browser.close();
  }
}

const rounded = (task) => Object.fromEntries(Object.entries(task).map(([name, value]) => [name, typeof value === 'number' ? Math.round(value) : value]));

await build(config);
const server = await preview(config);
const rows = {};
try {
  for (const model of positionals.length > 0 ? positionals : MODELS) {
    const tasks = await measure(server.resolvedUrls.local[0], model);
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
  await server.close();
}
