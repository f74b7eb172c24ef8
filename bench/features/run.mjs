// What the frame loop, a larger scene and each feature cost. docs/large-scenes.md describes the options.
import { parseArgs } from 'node:util';
import { isDeviceOf, launchBrowser, pickBackend } from '../../tools/browser.mjs';
import { openBuilt, serveBuilt } from '../page/site.mjs';
import { TABLES } from './tables.mjs';

const text = (fallback) => ({ type: 'string', ...(fallback && { default: fallback }) });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    'backend': text(), 'only': text(), 'seed': text(), 'size': text(), 'samples': text(), 'seconds': text('0.4'),
    'models': text('ClearCoatCarPaint.glb,IridescenceSuzanne.glb'), '4k': { type: 'boolean' },
  },
});

function positive(name, fallback) {
  const value = Number(values[name] ?? fallback);
  if (!(value > 0)) throw new Error(`--${name} must be a number above 0, but is '${values[name]}'.`);
  return value;
}

function checkAmong(what, given, allowed) {
  const unknown = given.find((name) => !allowed.includes(name));
  if (unknown !== undefined) throw new Error(`${what} must be one of ${allowed.join(', ')}, but is '${unknown}'.`);
}

const backend = pickBackend(values.backend);
const isGpu = backend === 'gpu';
const parts = positionals.length > 0 ? positionals : Object.keys(TABLES);
checkAmong('A part', parts, Object.keys(TABLES));
const options = {
  seed: positive('seed', Math.ceil(Math.random() * 1e6)),
  size: positive('size', isGpu ? 1024 : 128),
  samples: positive('samples', isGpu ? 64 : 8),
  seconds: positive('seconds'),
  models: values.models.split(','),
};
if (options.models.length !== 2) throw new Error('--models takes two files: one for the small input and one for the large.');
const heights = [...(isGpu ? ['540', '1080'] : ['90', '180', '360']), ...(values['4k'] ? ['2160'] : [])];

await using server = await serveBuilt(import.meta.dirname);
await using browser = await launchBrowser({ backend });
const page = await openBuilt(browser, server, { viewport: { width: 2 * options.size, height: 2 * options.size } });
const { device, names } = await page.evaluate((given) => globalThis.start(given), options);
if (!isDeviceOf(backend, device)) throw new Error(`Asked for ${backend}, but the browser gave ${device}.`);
names.pixels = heights;
const only = values.only?.split(',');
checkAmong('Each of --only', only ?? [], parts.flatMap((part) => names[part]));
console.log(`${device}; ${options.size} × ${options.size} pixels; --seed ${options.seed}; ${process.env.RPT_ASSETS ? values.models : 'no models, as RPT_ASSETS is not set'}`);
const measure = (...args) => page.evaluate(([name, ...rest]) => globalThis.measures[name](...rest), args);
for (const part of parts) {
  const rows = names[part].filter((name) => only?.includes(name) ?? true);
  if (rows.length > 0) await TABLES[part](measure, rows);
}
