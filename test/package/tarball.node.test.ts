import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { preview } from 'vite';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../../tools/browser.mjs';
import { ROOT } from '../../tools/vite.mjs';
import { INSTALL_TIMEOUT, installConsumer, run, runInNode, runTool, temporaryFolder } from './consumer';

const PEERS = ['react', 'react-dom', 'three', '@react-three/fiber'];
const TYPES = ['@types/react', '@types/react-dom', '@types/three'];

const folder = temporaryFolder();
const app = join(folder, 'app');
let tarball: string;

beforeAll(async () => {
  const output = await run(ROOT, 'npm', 'pack', '--pack-destination', folder);
  tarball = join(folder, output.split('\n').at(-1)!);
  await installConsumer(app, tarball, [...PEERS, ...TYPES]);
}, INSTALL_TIMEOUT);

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
      import { PathTracedScene, Sphere } from 'react-path-traced';
      console.log(renderToString(createElement(PathTracedScene, { alt: 'A ball', poster: '/ball.webp' }, createElement(Sphere))));
    `);
    expect(html).toContain('A ball');
    expect(html).toContain('/ball.webp');
  });
});

describe("the README's example, in an app", () => {
  beforeAll(() => {
    const example = /^```tsx\n(.*?)^```/ms.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'));
    if (!example) throw new Error('README.md has no tsx block.');
    cpSync(join(import.meta.dirname, 'app'), app, { recursive: true });
    writeFileSync(join(app, 'Marble.tsx'), example[1]);
  });

  it("type-checks against the package's declarations", async () => {
    expect(await runTool(app, 'tsc')).toBe('');
  });

  it('builds with Vite, counts samples and shows a picture, without an error or a download', async () => {
    await runTool(app, 'vite', 'build');
    const server = await preview({ root: app, configFile: false, logLevel: 'warn' });
    onTestFinished(() => server.close());
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());

    const url = server.resolvedUrls!.local[0];
    const page = await browser.newPage();
    const problems: string[] = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    page.on('request', (request) => /^http/.test(request.url()) && !request.url().startsWith(url) && problems.push(request.url()));
    await page.goto(url);

    const samples = async () => parseInt(await page.getByText(/\d+ samples/).innerText());
    await expect.poll(async () => problems[0] ?? (await samples()) >= 8, { timeout: 120_000 }).toBe(true);
    const screenshot = await page.locator('canvas').screenshot({ path: join(ROOT, '.scratch/readme-example.png'), style: 'button { opacity: 0 }' });
    // A blank canvas has one shade; a lit floor with a soft shadow has most of them.
    expect(await page.evaluate(countShades, screenshot.toString('base64'))).toBeGreaterThan(64);
    expect(problems).toEqual([]);
  });
});

/** Runs in the page, which has a PNG decoder. */
async function countShades(png: string): Promise<number> {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
  await image.decode();
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
  context.drawImage(image, 0, 0);
  return new Set(context.getImageData(0, 0, image.width, image.height).data).size;
}
