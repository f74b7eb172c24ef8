import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { ROOT } from '../../tools/vite.mjs';
import { install, INSTALL_TIMEOUT, pack, pinned, readManifest, run, runTool, serve, temporaryFolder } from './consumer';
import { shareOf, Visit } from './visit';

const POLICY = /^```csp\n(.*?)^```/ms.exec(readFileSync(join(ROOT, 'docs/packaging.md'), 'utf8'))![1];
const TREE_WORKER = 'react-path-traced';
const LEFTOVERS = ['node_modules', 'package-lock.json', 'dist', '.next'];

const folder = temporaryFolder();
beforeAll(async () => void (await pack(folder)), INSTALL_TIMEOUT);

/** An unedited copy, which finds the tarball where the original would. With no lockfile, it gets the newest peers allowed. */
function example(name: string) {
  const app = join(folder, 'examples', name);
  beforeAll(async () => {
    cpSync(join(ROOT, 'examples', name), app, { recursive: true, filter: (path) => !LEFTOVERS.includes(basename(path)) });
    expect(readManifest(app).dependencies).toMatchObject(readManifest(ROOT).peerDependencies);
    await install(app);
  }, INSTALL_TIMEOUT);
  return app;
}

/** Opens a page with a Draco model and a large mesh, and waits until the workers of both have answered and ended. */
async function visitTraced(url: string, policy?: string): Promise<Visit> {
  const visit = await Visit.open(url, policy);
  const { workers, requests } = visit;
  await visit.until(() => new Set(workers.map(({ name }) => name === TREE_WORKER)).size === 2 && workers.every(({ ended }) => ended));
  await visit.untilSamples(2);
  expect(requests.join()).toMatch(/draco_decoder.*\.wasm/);
  expect(requests.join()).not.toMatch(/basis_transcoder/);
  return visit;
}

const isWarm = (r: number, _g: number, b: number) => r > 1.8 * b + 20;
const isGreen = (r: number, g: number, b: number) => g > 1.15 * Math.max(r, b);

describe('the Vite example', () => {
  const app = example('vite');
  const start = (script: string) => serve(app, 'npm', 'run', script, '--', '--host', '127.0.0.1', '--port', '0');

  async function check(visit: Visit, name: string): Promise<void> {
    const picture = await visit.picture(name);
    expect(shareOf(picture, isWarm), 'the knot').toBeGreaterThan(0.01);
    expect(shareOf(picture, (r, g) => g > 1.8 * r + 20), 'the head').toBeGreaterThan(0.01);
    expect(visit.problems).toEqual([]);
  }

  it('type-checks', async () => {
    expect(await runTool(app, 'tsc')).toBe('');
  });

  it('runs in development', async () => {
    await check(await visitTraced(await start('dev')), 'vite-development');
  });

  it('runs in production, under a strict policy', async () => {
    await run(app, 'npm', 'run', 'build');
    await check(await visitTraced(await start('start'), POLICY), 'vite-production');
  });

  describe('as a story in a fresh Storybook', () => {
    const story = 'iframe.html?id=still-life--still-life';

    beforeAll(async () => {
      await install(app, pinned('storybook'), pinned('@storybook/react-vite'), pinned('@vitejs/plugin-react'));
      // Storybook's own code needs Vite's usual React set-up.
      writeFileSync(join(app, 'vite.config.js'), "import react from '@vitejs/plugin-react'; export default { plugins: [react()] };");
      mkdirSync(join(app, '.storybook'));
      const main = { framework: '@storybook/react-vite', stories: ['../*.stories.js'], core: { disableTelemetry: true, disableWhatsNewNotifications: true } };
      writeFileSync(join(app, '.storybook/main.js'), `export default ${JSON.stringify(main)};`);
      writeFileSync(join(app, '.storybook/preview-head.html'), '<link rel="icon" href="data:,">');
      writeFileSync(join(app, 'still.stories.js'), "import './src/style.css'; export { StillLife } from './src/StillLife'; export default { title: 'Still life' };");
    }, INSTALL_TIMEOUT);

    it('runs in development', async () => {
      const url = await serve(app, 'npx', 'storybook', 'dev', '--ci', '--preview-only', '--no-version-updates', '--host', '127.0.0.1');
      await check(await visitTraced(url + story), 'storybook-development');
    });

    it('runs when built', async () => {
      await run(app, 'npx', 'storybook', 'build', '--quiet', '--preview-only', '--output-dir', 'dist');
      await check(await visitTraced((await start('start')) + story), 'storybook-production');
    });
  });
});

describe('the Next.js example', () => {
  const app = example('next');
  const start = (script: string) => serve(app, 'npm', 'run', script, '--', '--hostname', '127.0.0.1', '--port', '0');

  async function changeFabric(visit: Visit, name: string): Promise<void> {
    expect(shareOf(await visit.picture(`${name}-moss`), isGreen)).toBeGreaterThan(0.05);
    await visit.page.getByLabel('Rust velvet', { exact: true }).check();
    await visit.until(async () => shareOf(await visit.picture(`${name}-rust`), isWarm) > 0.05);
    await visit.untilSamples(2);
  }

  // Only React's development build reports every mismatch.
  it('hydrates cleanly and runs in development', async () => {
    await changeFabric(await visitTraced(await start('dev')), 'next-development');
  });

  it('runs in production, under a strict policy, in the box that the server gave it', { timeout: INSTALL_TIMEOUT }, async () => {
    await run(app, 'npm', 'run', 'build');
    const url = await start('start');
    const visit = await visitTraced(url, POLICY);
    await changeFabric(visit, 'next-production');
    expect(visit.requests.filter((path) => path === '/armchair.glb')).toHaveLength(1);

    const unhydrated = await visit.page.context().browser()!.newPage({ javaScriptEnabled: false, viewport: visit.page.viewportSize() });
    await unhydrated.goto(url);
    expect(await unhydrated.locator('.viewer').boundingBox()).toEqual(await visit.page.locator('canvas').first().boundingBox());
  });
});
