import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { createServer, mergeConfig } from 'vite';
import { isDeviceOf, launchBrowser } from '../tools/browser.mjs';
import { fromSource, ROOT, withFixedDependencies, withOutsideFolders } from '../tools/vite.mjs';
import { readOptions } from './options.mjs';
import { report } from './report.mjs';

/** Beyond its timed runs. SwiftShader needs minutes to compile the peer, and to converge. */
const SPARE_SECONDS = 900;

function serve() {
  const own = {
    configFile: false,
    root: ROOT,
    appType: 'mpa',
    logLevel: 'warn',
    cacheDir: 'node_modules/.vite-bench',
    // Not watched, so that an edit during a run neither reloads the page nor changes what is measured.
    server: { watch: null, hmr: false },
  };
  const parts = [fromSource(), withOutsideFolders(), withFixedDependencies(['three', 'three-mesh-bvh', 'three-gpu-pathtracer'])];
  return createServer(parts.reduce((all, part) => mergeConfig(all, part), own)).then((server) => server.listen());
}

async function measureInFreshBrowser(server, backend, job) {
  const browser = await launchBrowser({ backend, coldShaders: true });
  try {
    const page = await browser.newPage();
    page.on('console', (message) => message.type() === 'error' && console.error(message.text()));
    page.on('pageerror', (error) => console.error(error));
    await page.goto(`${server.resolvedUrls.local[0]}bench/index.html`);
    const limit = job.runs * job.seconds + SPARE_SECONDS;
    const result = await Promise.race([
      page.evaluate(async (job) => (await import('/bench/page.ts')).measure(job), job),
      delay(limit * 1000, null, { ref: false }),
    ]);
    if (!result) throw new Error(`No result after ${limit} s.`);
    if (!isDeviceOf(backend, result.device)) throw new Error(`Asked for ${backend}, but Chromium chose ${result.device}.`);
    return result;
  } finally {
    await browser.close();
  }
}

function savePicture(name, url) {
  mkdirSync(join(ROOT, '.scratch'), { recursive: true });
  writeFileSync(join(ROOT, '.scratch', `${name}.png`), url.slice(url.indexOf(',') + 1), 'base64');
}

async function measureScene(server, scene, { backend, contenders, measures, seconds, runs, biasSamples, pictures }) {
  const job = { scene: scene.name, seconds, runs, biasSamples, measures: measures.filter((name) => name !== 'bias' || scene.hasReference) };
  const row = { ...scene };
  for (const contender of contenders) {
    console.error(`${scene.name}: ${contender}`);
    try {
      row[contender] = await measureInFreshBrowser(server, backend, { ...job, contender });
      if (pictures && row[contender].png) savePicture(`bench-${scene.name}-${contender}`, row[contender].png);
    } catch (error) {
      // The other scenes are still worth their minutes.
      console.error(error.message);
      process.exitCode = 1;
    }
  }
  return row;
}

const options = readOptions();
const server = await serve();
const rows = [];
for (const scene of options.scenes) {
  if (scene.needsAssets && !process.env.RPT_ASSETS) console.error(`${scene.name}: skipped, as RPT_ASSETS is unset`);
  else rows.push(await measureScene(server, scene, options));
}
await server.close();

const finished = rows.filter(({ ours, peer }) => ours || peer);
if (finished.length > 0) console.log(report(finished, options));
else process.exitCode = 1;
