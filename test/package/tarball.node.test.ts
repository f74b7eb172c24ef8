import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it } from 'vitest';
import { ROOT } from '../../tools/vite.mjs';
import { INSTALL_TIMEOUT, installConsumer, pack, pinned, readManifest, runInNode, runTool, serve, temporaryFolder, toolPath } from './consumer';
import { type Hold, shareOf, Visit } from './visit';

/** The examples get the newest. */
const OLDEST_PEERS = Object.entries<string>(readManifest(ROOT).peerDependencies).map(([name, range]) => `${name}@${range.replace('^', '')}`);
const TYPES = ['@types/react', '@types/react-dom', '@types/three'].map(pinned);

/** Bytes, gzipped. The last two are the package's present size, so that it cannot grow unnoticed. */
const LIMITS = { firstPicture: 50_000, firstSample: 102_400, whole: 128_000 };
/** What the first picture must not wait for. */
const ENGINE = /engine-/;
/** What the first sample must not: the light tracer, the shaders that only it uses, and a moving camera's code. */
const LATER = /LightTracer|omitted|Motion/;

const folder = temporaryFolder();
const app = join(folder, 'app');
let tarball: string;

beforeAll(async () => {
  tarball = await pack(folder);
  await installConsumer(app, [tarball, ...OLDEST_PEERS, ...TYPES]);
  cpSync(join(import.meta.dirname, 'app'), app, { recursive: true });
}, INSTALL_TIMEOUT);

async function buildAndVisit(root: string, policy?: string, holds?: Hold[]): Promise<Visit> {
  await runTool(root, 'vite', 'build');
  return Visit.open(await serve(root, toolPath('vite'), 'preview', '--host', '127.0.0.1', '--port', '0'), policy, holds);
}

describe('the packed package', () => {
  it('passes publint', async () => {
    expect(await runTool(ROOT, 'publint', tarball, '--strict')).toContain('All good');
  });

  it('has types that resolve for every ES module consumer', async () => {
    expect(await runTool(ROOT, 'attw', tarball, '--profile', 'esm-only', '--no-definitely-typed')).toContain('react-path-traced/core');
  });

  it('marks the React entry, and only that, as client code', () => {
    const entry = (name: string) => readFileSync(join(app, 'node_modules/react-path-traced/dist', name), 'utf8');
    expect(entry('index.js')).toMatch(/^'use client';/);
    expect(entry('core.js')).not.toContain('use client');
  });

  it('renders to a string in plain Node', async () => {
    const html = await runInNode(app, `
      import { createElement } from 'react';
      import { renderToString } from 'react-dom/server';
      import { Model, PathTracedScene, Sphere } from 'react-path-traced';
      await Model.preload('/ball.glb');
      console.log(renderToString(createElement(PathTracedScene, { alt: 'A ball', poster: '/ball.webp' }, createElement(Sphere))));
    `);
    expect(html).toContain('A ball');
    expect(html).toContain('/ball.webp');
  });

  it("leaves the host's types as they were, with skipLibCheck off", async () => {
    expect(await runTool(join(app, 'host'), 'tsc')).toBe('');
  });

  it('traces a scene of shapes under the tightest policy, and counts what it downloads', async () => {
    const root = join(app, 'shapes');
    const redShare = async (visit: Visit, name: string) => shareOf(await visit.picture(name), (r, g) => r > 2 * g + 20);
    async function showsRaster(visit: Visit) {
      while (await redShare(visit, 'shapes-raster').then((share) => share < 0.02)) await visit.page.waitForTimeout(200);
    }
    const hasSample = ({ page }: Visit) => page.getByText(/[1-9]\d* samples/).waitFor();
    // The image is the page's own icon.
    const visit = await buildAndVisit(root, "default-src 'self'; img-src data:", [[ENGINE, showsRaster], [LATER, hasSample]]);
    await visit.untilSamples(2);
    const fetched = visit.requests.filter((path) => path !== '/');
    const ours = fetched.filter((path) => !path.startsWith('/assets/peer-'));
    const sizes = Object.fromEntries(ours.map((path) => [path, gzipSync(readFileSync(join(root, 'dist', path))).length]));
    const bytesOf = (paths: string[]) => paths.reduce((sum, path) => sum + sizes[path], 0);
    const early = ours.filter((path) => !LATER.test(path));
    const bytes = { firstPicture: bytesOf(early.filter((path) => !ENGINE.test(path))), firstSample: bytesOf(early), whole: bytesOf(ours) };
    console.info('Bytes gzipped:', bytes, sizes);
    expect(fetched.join()).toMatch(ENGINE);
    expect(fetched.join()).not.toMatch(/Loader|Exporter|meshopt|worker|deform|capture|Fog/);
    for (const name of ['firstPicture', 'firstSample', 'whole'] as const) expect(bytes[name], name).toBeLessThanOrEqual(LIMITS[name]);
    expect(await redShare(visit, 'shapes')).toBeGreaterThan(0.02);
  });
});

describe("the README's example, in an app", () => {
  beforeAll(() => {
    const [sofa, marble] = readFileSync(join(ROOT, 'README.md'), 'utf8').matchAll(/^```tsx\n(.*?)^```/gms);
    writeFileSync(join(app, 'Sofa.tsx'), sofa[1]);
    writeFileSync(join(app, 'Marble.tsx'), marble[1]);
  });

  it("type-checks against the package's declarations", async () => {
    expect(await runTool(app, 'tsc')).toBe('');
  });

  it('builds with Vite, counts samples and shows a picture, without an error or a download', async () => {
    const visit = await buildAndVisit(app);
    await visit.untilSamples(8);
    await visit.page.addStyleTag({ content: 'button { opacity: 0 }' });
    // A blank canvas has one shade; a lit floor with a soft shadow has most of them.
    expect(new Set(await visit.picture('readme-example')).size).toBeGreaterThan(64);
    expect(visit.problems).toEqual([]);
  });
});
