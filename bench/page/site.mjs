import { basename, join } from 'node:path';
import react from '@vitejs/plugin-react';
import { build, mergeConfig, preview } from 'vite';
import { fromSource, ROOT } from '../../tools/vite.mjs';
import { disposable } from '../host.mjs';

const { RPT_ASSETS } = process.env;
/** Where a page finds the folder RPT_ASSETS. */
export const ASSETS_URL = '/outside';

/** Builds the page in `folder` with React's production code, and serves it. */
export async function serveBuilt(folder) {
  const config = mergeConfig(fromSource(), {
    configFile: false,
    root: folder,
    logLevel: 'error',
    plugins: [react()],
    define: { 'import.meta.env.RPT_ASSETS_URL': JSON.stringify(RPT_ASSETS ? ASSETS_URL : '') },
    build: { outDir: join(ROOT, `.scratch/bench-${basename(folder)}`), emptyOutDir: true, minify: false },
  });
  await build(config);
  return disposable(await preview(config));
}

export async function openBuilt(browser, server, options) {
  const page = await browser.newPage(options);
  page.on('pageerror', (error) => console.error(error));
  await page.route(`**${ASSETS_URL}/**`, (route) => route.fulfill({ path: join(RPT_ASSETS, new URL(route.request().url()).pathname.slice(ASSETS_URL.length)) }));
  await page.goto(server.resolvedUrls.local[0]);
  return page;
}
