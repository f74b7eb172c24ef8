// Renders a poster for each model, in headless Chromium. See "Posters" in docs/api.md.
import { existsSync, mkdirSync, readdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join, resolve, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'vite';
import { launchBrowser } from './browser.mjs';
import { fromSource, ROOT } from './vite.mjs';

const USAGE = `Usage: node tools/posters.mjs <folder or model>... [--out posters] [--format webp|png|jpeg] [--width 1200] [--height 900]
  [--samples 256] [--background <CSS colour>] [--timeout <seconds a model, 1800>] [--no-shadow] [--list]`;

/** Never reached: every request of the page is answered from memory or from the model's folder. */
const ORIGIN = 'http://localhost';

function readArguments() {
  const text = (value) => ({ type: 'string', default: value });
  const flag = { type: 'boolean' };
  const options = { out: text('posters'), format: text('webp'), width: text('1200'), height: text('900'), samples: text('256'), timeout: text('1800') };
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { ...options, background: { type: 'string' }, list: flag, 'no-shadow': flag } });
  for (const name of ['width', 'height', 'samples', 'timeout']) {
    if (!/^[1-9]\d*$/.test(values[name])) throw new Error(`--${name} must be a positive whole number.`);
    values[name] = Number(values[name]);
  }
  if (!['webp', 'png', 'jpeg'].includes(values.format)) throw new Error('--format must be webp, png or jpeg.');

  const modelsIn = (folder) => readdirSync(folder).filter((name) => /\.(glb|gltf)$/i.test(name)).sort().map((name) => join(folder, name));
  const models = positionals.flatMap((path) => (statSync(path).isDirectory() ? modelsIn(path) : [path]));
  if (models.length === 0) throw new Error('No .glb or .gltf file was given.');
  const jobs = models.map((model) => ({ model, poster: join(values.out, `${basename(model, extname(model))}.${values.format}`) }));
  const clash = jobs.find(({ poster }, i) => jobs.findIndex((job) => job.poster === poster) !== i);
  if (clash) throw new Error(`Two models would both be written to ${clash.poster}.`);
  return { jobs, options: values };
}

/** The page's files by path, built in memory, so that jobs running side by side share nothing. */
async function buildPage() {
  const { output } = await build({ ...fromSource(), root: join(ROOT, 'tools/posters'), configFile: false, logLevel: 'error', build: { write: false, minify: false } });
  return new Map(output.map(({ fileName, code, source }) => [`/${fileName}`, Buffer.from(code ?? source)]));
}

function serve(route, files, folder) {
  const url = new URL(route.request().url());
  if (url.origin !== ORIGIN) return route.abort();
  const name = decodeURIComponent(url.pathname);
  if (files.has(name)) return route.fulfill({ body: files.get(name), contentType: { '.html': 'text/html', '.js': 'text/javascript' }[extname(name)] });
  const path = join(folder, name);
  return path.startsWith(folder + sep) && existsSync(path) ? route.fulfill({ path }) : route.fulfill({ status: 404 });
}

/** One job, in a browser of its own, so that a model that crashes it costs no other poster. */
async function renderPoster({ model, poster }, files, options) {
  const browser = await launchBrowser();
  let timer;
  const overdue = new Promise((_, reject) => (timer = setTimeout(() => reject(new Error(`It took over ${options.timeout} s.`)), options.timeout * 1000)));
  const render = async () => {
    const page = await browser.newPage();
    await page.route('**/*', (route) => serve(route, files, dirname(resolve(model))));
    await page.goto(`${ORIGIN}/index.html`);
    return page.evaluate((job) => globalThis.renderPoster(job), { ...options, shadow: !options['no-shadow'], src: `/${encodeURIComponent(basename(model))}` });
  };
  try {
    const url = await Promise.race([render(), overdue]);
    mkdirSync(dirname(poster), { recursive: true });
    // A job that is killed must not leave half a poster.
    writeFileSync(`${poster}.part`, url.slice(url.indexOf(',') + 1), 'base64');
    renameSync(`${poster}.part`, poster);
  } finally {
    clearTimeout(timer);
    await browser.close();
  }
}

let request;
try {
  request = readArguments();
} catch ({ message }) {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

const { jobs, options } = request;
if (options.list) {
  for (const { model } of jobs) console.log(model);
} else {
  const files = await buildPage();
  for (const job of jobs) {
    try {
      await renderPoster(job, files, options);
      console.log(job.poster);
    } catch ({ message }) {
      console.error(`${job.model}: ${message.split('\n')[0].replace('page.evaluate: Error: ', '')}`);
      process.exitCode = 1;
    }
  }
}
