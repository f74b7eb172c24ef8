// Each part of the benchmark prints one Markdown table, a row at a time.

const LEAST_SHARE = 0.85;
const MOST_TIME_GROWTH = 2;
/** What counts as about linear, for ten times the scene and for more pixels. */
const MOST_LINEAR_GROWTH = 12.5;
const MOST_TIME_A_PIXEL = 1.25;
const INPUTS = ['small', 'large'];

const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const figure = (value) => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));
const percent = (share) => `${Math.round(100 * share)}%`;
const verdict = (isMet) => (isMet ? 'met' : 'MISSED');

function head(caption, ...titles) {
  console.log(`\n${caption}\n`);
  row(...titles);
  row(...titles.map(() => '---'));
}

async function loop(measure, names) {
  head(`Samples a second through <PathTracedScene>, as a share of the engine's flat out. Target: at least ${percent(LEAST_SHARE)}.`, 'Input', 'Engine, samples/s', 'Raw', 'Denoised', 'Target');
  for (const name of names) {
    const { engine, raw, denoised } = await measure('loop', name);
    row(name, figure(1000 / engine), percent(engine / raw), percent(engine / denoised), verdict(engine / Math.max(raw, denoised) >= LEAST_SHARE));
  }
}

async function growth(measure, names) {
  head(`Ten times as many. Targets: at most ${MOST_TIME_GROWTH} times the time a sample, and ${MOST_LINEAR_GROWTH} times the rest.`,
    'Of', 'Count', 'A sample, ms', 'To the first sample, ms', 'Scene texture, MB', 'Target');
  for (const name of names) {
    const { count, few, many } = await measure('growth', name);
    const cell = (key, unit = 1) => `${figure(few[key] / unit)} → ${figure(many[key] / unit)} (×${(many[key] / few[key]).toFixed(1)})`;
    const isMet = many.time <= MOST_TIME_GROWTH * few.time && ['preparation', 'memory'].every((key) => many[key] <= MOST_LINEAR_GROWTH * few[key]);
    row(name, `${count} → ${10 * count}`, cell('time'), cell('preparation'), cell('memory', 1e6), verdict(isMet));
  }
}

async function pixels(measure, heights) {
  head(`Time against pixels. Target: at most ${MOST_TIME_A_PIXEL} times the first row's time a pixel.`, 'Size', 'A sample, ms', 'A pixel, ns', 'Target');
  let first;
  for (const height of heights) {
    const width = (height * 16) / 9;
    const time = await measure('pixels', width, Number(height));
    const each = (1e6 * time) / (width * height);
    row(`${width} × ${height}`, figure(time), figure(each), first ? verdict(each <= MOST_TIME_A_PIXEL * first) : '');
    first ??= each;
  }
}

const costs = (kind, caption) => async (measure, names) => {
  head(`${caption} In brackets, against the first row.`, 'Feature', ...INPUTS.flatMap((input) => [`Engine, ${input}`, `React, ${input}`]));
  let first;
  for (const name of names) {
    const times = [];
    for (const input of INPUTS) times.push(...Object.values(await measure(kind, name, input)));
    first ??= times;
    row(name, ...times.map((time, i) => `${figure(time)} (×${(time / first[i]).toFixed(2)})`));
  }
};

export const TABLES = {
  loop,
  growth,
  pixels,
  features: costs('feature', 'Milliseconds a sample.'),
  jobs: costs('job', 'Milliseconds for a whole picture. Thirty viewers share the same pixels, and each prepares its scene.'),
};
