import { setTimeout as delay } from 'node:timers/promises';
import { chromium } from 'playwright';
import { isDeviceOf, launchOptions } from '../tools/browser.mjs';
import { openPage, savePicture, serve } from './host.mjs';
import { readOptions } from './options.mjs';
import { report } from './report.mjs';

/** Beyond its timed runs. SwiftShader needs minutes to compile the peer, and to converge. */
const SPARE_SECONDS = 900;

/** On Linux, WebGPU is behind flags and needs Vulkan. */
const WEBGPU = process.platform === 'linux' ? ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-angle=vulkan', '--disable-vulkan-surface'] : [];

async function measureInFreshBrowser(server, backend, job) {
  const launch = launchOptions({ backend, coldShaders: true });
  await using browser = await chromium.launch({ ...launch, args: [...launch.args, ...(job.contender === 'webgpu' ? WEBGPU : [])] });
  const page = await openPage(browser, server);
  const limit = job.runs * job.seconds + SPARE_SECONDS;
  const result = await Promise.race([
    page.evaluate(async (job) => (await import('/bench/page.ts')).measure(job), job),
    delay(limit * 1000, null, { ref: false }),
  ]);
  if (!result) throw new Error(`No result after ${limit} s.`);
  if (!isDeviceOf(backend, result.device)) throw new Error(`Asked for ${backend}, but Chromium chose ${result.device}.`);
  return result;
}

async function measureScene(server, scene, { backend, contenders, peer, measures, size, seconds, runs, biasSamples, pictures }) {
  const job = { scene: scene.name, size, seconds, runs, biasSamples, measures: measures.filter((name) => name !== 'bias' || scene.hasReference) };
  const row = { ...scene };
  for (const contender of contenders) {
    console.error(`${scene.name}: ${contender}`);
    try {
      row[contender] = await measureInFreshBrowser(server, backend, { ...job, contender: contender === 'peer' && peer === 'webgpu' ? peer : contender });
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
await using server = await serve();
const rows = [];
for (const scene of options.scenes) {
  if (scene.needsAssets && !process.env.RPT_ASSETS) console.error(`${scene.name}: skipped, as RPT_ASSETS is unset`);
  else rows.push(await measureScene(server, scene, options));
}

const finished = rows.filter(({ ours, peer }) => ours || peer);
if (finished.length > 0) console.log(report(finished, options));
else process.exitCode = 1;
