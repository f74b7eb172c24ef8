// Draws each model of RPT_ASSETS with three's rasteriser (left) and with the tracer (right), into .scratch/sheet/.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { launchBrowser } from '../../tools/browser.mjs';
import { openPage, savePicture, serve } from '../host.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { size: { type: 'string', default: '384' }, samples: { type: 'string', default: '32' } },
});
if (!process.env.RPT_ASSETS) throw new Error('Set RPT_ASSETS to the folder that holds models/ and environments/.');
const files = readdirSync(join(process.env.RPT_ASSETS, 'models')).filter((file) => positionals.length === 0 || positionals.some((part) => file.includes(part)));

await using server = await serve();
await using browser = await launchBrowser();
const page = await openPage(browser, server);
let folder;
for (const file of files) {
  const job = [file, Number(values.size), Number(values.samples)];
  const { png, warnings, mean, largest } = await page.evaluate(async (job) => (await import('/bench/sheet/page.ts')).drawPair(...job), job);
  folder = savePicture(`sheet/${file}`, png);
  console.log(`${file.padEnd(34)} mean ${mean.toFixed(3)}  largest ${largest.toFixed(3)}  ${warnings.join(' ')}`);
}

const figures = files.map((file) => `<figure><img src="${encodeURIComponent(file)}.png"><figcaption>${encodeURIComponent(file)}</figcaption></figure>`);
writeFileSync(join(folder, 'index.html'), `<!doctype html><title>Raster beside traced</title><body style="display:flex;flex-wrap:wrap">${figures.join('')}`);
console.log(`Open ${join(folder, 'index.html')}`);
