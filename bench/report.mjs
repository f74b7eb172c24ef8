import { SCENES, SECONDS, SIZE, TARGETS } from './yardstick.mjs';

// A figure that was not measured is undefined or NaN, and stays NaN through arithmetic.
const measured = Number.isFinite;
const geometricMean = (values) => Math.exp(values.reduce((total, value) => total + Math.log(value), 0) / values.length);

const noiseRatio = ({ ours, peer }) => peer?.noise / ours?.noise;
const startRatio = ({ ours, peer }) => peer?.startSeconds / ours?.startSeconds;
const ourBias = ({ ours }) => ours?.bias;

const fixed = (value) => value.toFixed(1);
const exponent = (value) => value.toExponential(2);
const percent = (value) => `${(value * 100).toFixed(2)}%`;

/** A run that lasts this much longer than asked has an unfair share of samples. */
const OVERRUN = 1.1;

const both = (title, field, format) => ['ours', 'peer'].map((who) => ({ title: `${title}, ${who}`, of: (row) => row[who]?.[field], format }));

const COLUMNS = [
  ...both('Samples/s', 'samplesPerSecond', fixed),
  ...both('Noise', 'noise', exponent),
  { title: 'Noise ratio', of: noiseRatio, format: fixed },
  ...both('Start (s)', 'startSeconds', (value) => value.toFixed(2)),
  { title: 'Start ratio', of: startRatio, format: fixed },
  ...both('Bias', 'bias', percent).map((column) => ({ ...column, noMean: true })),
];

function markdown(lines) {
  const widths = lines[0].map((_, i) => Math.max(...lines.map((cells) => cells[i].length)));
  const [head, ...body] = lines.map((cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`);
  return [head, `|${widths.map((width) => '-'.repeat(width + 2)).join('|')}|`, ...body].join('\n');
}

function table(rows) {
  const columns = COLUMNS.filter(({ of }) => rows.map(of).some(measured));
  const line = (name, value) => [name, ...columns.map((column) => (measured(value(column)) ? column.format(value(column)) : ''))];
  const lines = [...new Set(rows.map(({ set }) => set))].flatMap((set) => {
    const members = rows.filter((row) => row.set === set);
    const mean = line(`**${set}, geometric mean**`, ({ of, noMean }) => (noMean ? NaN : geometricMean(members.map(of))));
    return [...members.map((row) => line(row.name, ({ of }) => of(row))), ...(members.length > 1 ? [mean] : [])];
  });
  return markdown([['Scene', ...columns.map(({ title }) => title)], ...lines]);
}

const lowest = (values) => Math.min(...values);
const speedRatio = ({ ours, peer }) => ours?.samplesPerSecond / peer?.samplesPerSecond;

const goalsOfSets = (name, of, bounds) => Object.entries(bounds).flatMap(([set, [ofMean, ofEach]]) => [
  { title: `${name}, mean of ${set}`, combine: geometricMean, least: ofMean },
  { title: `${name}, lowest of ${set}`, combine: lowest, least: ofEach },
].filter(({ least }) => least).map((goal) => ({ ...goal, of, over: (scene) => scene.set === set, format: fixed })));

function goalsFor({ peer, backend }) {
  const meanOfAll = (name, of, least) => [{ title: `${name}, mean of all`, over: () => true, of, combine: geometricMean, least, format: fixed }];
  return [
    ...(peer === 'webgpu' ? meanOfAll('Noise ratio', noiseRatio, TARGETS.webgpuNoise) : [
      ...goalsOfSets('Noise ratio', noiseRatio, TARGETS.noise),
      ...goalsOfSets('Ratio of samples a second', speedRatio, TARGETS.speed),
      ...(backend === 'swiftshader' ? meanOfAll('Start ratio', startRatio, TARGETS.swiftshaderStart) : goalsOfSets('Start ratio', startRatio, TARGETS.start)),
    ]),
    { title: 'Bias, highest', over: (scene) => scene.hasReference, of: ourBias, combine: (values) => Math.max(...values), most: TARGETS.bias, format: percent },
  ];
}

function targets(rows, options) {
  const lines = goalsFor(options).flatMap(({ title, over, of, combine, least, most, format }) => {
    const values = rows.filter(over).map(of).filter(measured);
    if (values.length === 0) return [];
    const value = combine(values);
    const [bound, met] = most ? [`<= ${format(most)}`, value <= most] : [`>= ${least}`, value >= least];
    return [[title, bound, format(value), `${values.length} of ${SCENES.filter(over).length}`, met ? 'met' : 'MISSED']];
  });
  return lines.length ? markdown([['Measure', 'Target', 'Result', 'Scenes', 'Verdict'], ...lines]) : '';
}

function caveats(rows, { backend, seconds, size, peer }) {
  const compared = rows.filter((row) => measured(noiseRatio(row)));
  const offYardstick = compared.length > 0 && peer === 'webgl' && (backend !== 'llvmpipe' || seconds !== SECONDS || size !== SIZE);
  return [
    ...(offYardstick ? [`The noise targets are stated for ${SECONDS} s at ${SIZE} x ${SIZE} on llvmpipe.`] : []),
    ...compared.filter((row) => ourBias(row) > TARGETS.bias).map(({ name }) => `${name}: the noise ratio does not count, as our bias is out of bounds.`),
    ...rows.filter(({ ours }) => ours?.runSeconds > seconds * OVERRUN).map(({ name, ours }) => `${name}: our runs took ${ours.runSeconds.toFixed(2)} s, not ${seconds} s.`),
  ].join('\n');
}

/** Markdown. A row is an entry of SCENES, with the results of `ours` and `peer`. */
export function report(rows, options) {
  const { device } = rows[0].ours ?? rows[0].peer;
  const heading = `${device}; ${options.size} x ${options.size}; ${options.runs} runs of ${options.seconds} s; our bias at ${options.biasSamples} samples.`;
  return [heading, table(rows), targets(rows, options), caveats(rows, options)].filter(Boolean).join('\n\n');
}
