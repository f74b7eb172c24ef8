import { parseArgs } from 'node:util';
import { pickBackend } from '../tools/browser.mjs';
import { SCENES, SECONDS, SIZE } from './yardstick.mjs';

const CONTENDERS = ['ours', 'peer'];
const MEASURES = ['noise', 'start', 'bias'];
const SCENES_AND_SETS = [...new Set(SCENES.flatMap(({ name, set }) => [set, name]))];

function listOf(option, text, allowed) {
  const list = text?.split(',') ?? allowed;
  const unknown = list.find((item) => !allowed.includes(item));
  if (unknown !== undefined) throw new Error(`--${option} takes any of ${allowed.join(', ')}, but was given '${unknown}'.`);
  return list;
}

function above(bound, option, text) {
  if (!(Number(text) > bound)) throw new Error(`--${option} must be a number above ${bound}, but is '${text}'.`);
  return Number(text);
}

/** The command line, checked. docs/benchmark.md describes each option. */
export function readOptions() {
  const { values } = parseArgs({
    options: {
      scenes: { type: 'string' },
      backend: { type: 'string' },
      peer: { type: 'string', default: 'webgl' },
      size: { type: 'string', default: String(SIZE) },
      only: { type: 'string' },
      measures: { type: 'string' },
      seconds: { type: 'string', default: String(SECONDS) },
      runs: { type: 'string', default: '2' },
      'bias-samples': { type: 'string', default: '1024' },
      pictures: { type: 'boolean', default: false },
    },
  });
  const wanted = listOf('scenes', values.scenes, SCENES_AND_SETS);
  return {
    scenes: SCENES.filter(({ name, set }) => wanted.includes(name) || wanted.includes(set)),
    backend: pickBackend(values.backend),
    contenders: listOf('only', values.only, CONTENDERS),
    peer: listOf('peer', values.peer, ['webgl', 'webgpu'])[0],
    size: above(7, 'size', values.size),
    measures: listOf('measures', values.measures, MEASURES),
    seconds: above(0, 'seconds', values.seconds),
    runs: above(1, 'runs', values.runs),
    biasSamples: above(0, 'bias-samples', values['bias-samples']),
    pictures: values.pictures,
  };
}
