import { setTimeout as delay } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { launchBrowser } from '../../tools/browser.mjs';
import { openPage, serve } from '../host.mjs';

const SCENES = ['one-mesh', 'no-index', 'no-index-colours', '1000-meshes', 'glass-and-metal', 'emissive', 'glowing', 'instances'];
const LIMIT_SECONDS = 240;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { 'no-workers': { type: 'boolean' } } });

/** The milliseconds between each pair of marks, by the clock and of the thread's CPU time. */
function spansOf(trace) {
  const marks = JSON.parse(trace).traceEvents.filter(({ name }) => /^(start|end) /.test(name)).sort((a, b) => a.ts - b.ts);
  return marks.flatMap((end, i) => (i % 2 ? [{ name: end.name.slice(4), clock: (end.ts - marks[i - 1].ts) / 1000, cpu: (end.tts - marks[i - 1].tts) / 1000 }] : []));
}

async function measure(server, scene) {
  await using browser = await launchBrowser({ coldShaders: true });
  const page = await openPage(browser, server);
  if (values['no-workers']) {
    await page.evaluate(`document.head.insertAdjacentHTML('beforeend', '<meta http-equiv="Content-Security-Policy" content="worker-src \\'none\\'">')`);
  }
  await browser.startTracing(page, { categories: ['blink.user_timing'] });
  const result = await Promise.race([
    page.evaluate(async (name) => (await import('/bench/large/page.ts')).measure(name), scene),
    delay(LIMIT_SECONDS * 1000, null, { ref: false }),
  ]);
  if (!result) throw new Error(`${scene}: no result after ${LIMIT_SECONDS} s.`);
  const spans = spansOf(await browser.stopTracing());
  const sorted = (name, kind) => spans.filter((span) => span.name === name).map((span) => span[kind]).sort((a, b) => a - b);
  const median = (times) => +times[times.length >> 1].toFixed(1);
  return {
    'first sample, s': +result.seconds.toFixed(1),
    'longest frame, CPU ms': Math.round(sorted('load', 'cpu').at(-1)),
    'longest frame, clock ms': Math.round(sorted('load', 'clock').at(-1)),
    'bytes each': Math.round(result.bytesEach),
    'compiles for edits': result.compiles,
    ...Object.fromEntries(result.edits.map((name) => [`${name}, CPU ms`, median(sorted(name, 'cpu'))])),
  };
}

await using server = await serve();
const rows = {};
try {
  for (const scene of positionals.length > 0 ? positionals : SCENES) rows[scene] = await measure(server, scene);
} finally {
  console.table(rows);
}
