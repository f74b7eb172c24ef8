import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createServer, mergeConfig } from 'vite';
import { fromSource, ROOT, withFixedDependencies, withOutsideFolders } from '../tools/vite.mjs';

/** The peer's WebGPU tracer builds only against three-mesh-bvh 0.9. */
const olderTreesForPeer = {
  name: 'older-trees-for-peer',
  enforce: 'pre',
  resolveId(id, importer) {
    if (id.startsWith('three-mesh-bvh') && importer?.includes('three-gpu-pathtracer/src/')) return this.resolve(id.replace('three-mesh-bvh', '$&-0.9'), importer);
  },
};

/** For `await using`, which Vite's servers lack. */
export const disposable = (server) => Object.assign(server, { [Symbol.asyncDispose]: () => server.close() });

/** Serves the library from its source. */
export function serve() {
  const own = {
    configFile: false,
    plugins: [olderTreesForPeer],
    root: ROOT,
    appType: 'mpa',
    logLevel: 'warn',
    cacheDir: 'node_modules/.vite-bench',
    // Not watched, so that an edit during a run neither reloads the page nor changes what is measured.
    server: { watch: null, hmr: false },
  };
  const parts = [fromSource(), withOutsideFolders(), withFixedDependencies(['three', 'three-mesh-bvh', 'three-gpu-pathtracer', 'three/webgpu', 'three/tsl'])];
  return createServer(parts.reduce((all, part) => mergeConfig(all, part), own)).then((server) => server.listen()).then(disposable);
}

/** An empty page that can import from the server. Its errors go to the console. */
export async function openPage(browser, server) {
  const page = await browser.newPage();
  page.on('console', (message) => message.type() === 'error' && console.error(message.text()));
  page.on('pageerror', (error) => console.error(error));
  await page.goto(`${server.resolvedUrls.local[0]}bench/index.html`);
  return page;
}

/** Writes a PNG's data URL under .scratch/, and returns the folder that it went to. */
export function savePicture(name, url) {
  const path = join(ROOT, '.scratch', `${name}.png`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, url.slice(url.indexOf(',') + 1), 'base64');
  return dirname(path);
}

/** A clock of the GPU process's CPU seconds. It times a software renderer on a busy machine. */
export async function gpuProcessClock(browser) {
  const devtools = await browser.newBrowserCDPSession();
  return async () => (await devtools.send('SystemInfo.getProcessInfo')).processInfo.find(({ type }) => type === 'GPU').cpuTime;
}
