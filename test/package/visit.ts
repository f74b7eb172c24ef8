import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Page, Route } from 'playwright';
import { expect, onTestFinished } from 'vitest';
import { launchBrowser } from '../../tools/browser.mjs';
import { ROOT } from '../../tools/vite.mjs';

const PATIENCE = 200_000;

/** Serves a page under `policy`. Its own inline scripts are allowed by their hashes, as a careful site would do. */
async function enforce(policy: string, route: Route): Promise<void> {
  const response = await route.fetch();
  const scripts = [...(await response.text()).matchAll(/<script[^>]*>([^]*?)<\/script>/g)].map((match) => match[1]).filter(Boolean);
  const hashes = scripts.map((script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`);
  const header = policy.replace(/\s+/g, ' ').replace('script-src', ['script-src', ...hashes].join(' '));
  await route.fulfill({ response, headers: { ...response.headers(), 'content-security-policy': header } });
}

/** Requests that match are answered only once `until` has resolved. */
export type Hold = [pattern: RegExp, until: (visit: Visit) => Promise<unknown>];

/** A page that shows "N samples", open in a real browser until the test ends. */
export class Visit {
  /** Errors, which include violations of the policy and faults of hydration, and requests to other origins. */
  readonly problems: string[] = [];
  /** The paths asked for, in order. */
  readonly requests: string[] = [];
  readonly workers: { name?: string; ended: boolean }[] = [];

  private constructor(readonly page: Page, url: string) {
    page.setDefaultTimeout(PATIENCE);
    page.on('pageerror', (error) => this.problems.push(error.message));
    page.on('console', (message) => message.type() === 'error' && this.problems.push(`${message.text()} ${message.location().url}`));
    page.on('request', (request) => {
      const { protocol, origin, pathname } = new URL(request.url());
      if (!protocol.startsWith('http')) return;
      if (origin === new URL(url).origin) this.requests.push(pathname);
      else this.problems.push(request.url());
    });
  }

  static async open(url: string, policy?: string, holds: Hold[] = []): Promise<Visit> {
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    // Small, because a software renderer traces it.
    const visit = new Visit(await browser.newPage({ viewport: { width: 280, height: 560 } }), url);
    await visit.page.exposeFunction('reportWorker', (index: number, state: Visit['workers'][number]) => void (visit.workers[index] = state));
    await visit.page.addInitScript(watchWorkers);
    if (policy) await visit.page.route(url, (route) => enforce(policy, route));
    // It fails only when the page has closed, or the test has run out of patience too.
    for (const [pattern, until] of holds) await visit.page.route(pattern, (route) => until(visit).then(() => route.continue()).catch(() => {}));
    await visit.page.goto(url, { waitUntil: holds.length > 0 ? 'commit' : 'load' });
    return visit;
  }

  /** Waits for `condition`, and fails at the first problem. */
  async until(condition: () => boolean | Promise<boolean>): Promise<void> {
    await expect.poll(async () => this.problems.length > 0 || (await condition()), { timeout: PATIENCE, interval: 200 }).toBe(true);
    expect(this.problems).toEqual([]);
  }

  async untilSamples(least: number): Promise<void> {
    await this.until(async () => parseInt(await this.page.getByText(/\d+ samples/).innerText()) >= least);
  }

  /** The canvas as the user sees it, in RGBA bytes. It is also saved as `.scratch/<name>.png`. */
  async picture(name: string): Promise<number[]> {
    const clip = (await this.page.locator('canvas').first().boundingBox())!;
    const png = await this.page.screenshot({ clip, path: join(ROOT, `.scratch/${name}.png`) });
    return this.page.evaluate(decode, png.toString('base64'));
  }
}

/** Runs in the page. A worker is reported once it has answered, which a refused or broken one never does. */
function watchWorkers(): void {
  const { reportWorker } = window as unknown as { reportWorker(index: number, state: object): void };
  let count = 0;
  window.Worker = class extends Worker {
    constructor(url: string | URL, options?: WorkerOptions) {
      super(url, options);
      if (options?.name === 'policy-check') return;
      const answered = () => {
        const index = count++;
        reportWorker(index, { name: options?.name, ended: false });
        this.terminate = () => {
          Worker.prototype.terminate.call(this);
          reportWorker(index, { name: options?.name, ended: true });
        };
      };
      this.addEventListener('message', answered, { once: true });
    }
  };
}

/** Runs in the page, which has a PNG decoder. */
async function decode(png: string): Promise<number[]> {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
  context.drawImage(image, 0, 0);
  return [...context.getImageData(0, 0, image.width, image.height).data];
}

/** The share of the pixels that pass `test`. */
export function shareOf(picture: number[], test: (r: number, g: number, b: number) => boolean): number {
  let count = 0;
  for (let i = 0; i < picture.length; i += 4) if (test(picture[i], picture[i + 1], picture[i + 2])) count++;
  return count / (picture.length / 4);
}
