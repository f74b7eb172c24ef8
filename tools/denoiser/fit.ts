import { readFileSync, writeFileSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { SPACINGS, WEIGHT_UNIT } from '../../src/gpu/denoiserShape';
import * as finish from './finish/train';
import { partFor, shippedWeights } from './Network';
import * as steps from './train';

const load = (path: string) => deserialize(readFileSync(path));

/** A list of whole numbers for each pass. */
function writeWeights(path: string, name: string, passes: Float32Array[]): void {
  const lists = passes.map((pass) => [...pass].map((weight) => Math.round(weight / WEIGHT_UNIT)).join(', '));
  const lines = lists.map((list) => `  [\n${`${list},`.replace(/(.{1,140},) ?/g, '    $1\n')}  ],\n`);
  writeFileSync(path, `// Written by tools/denoiser/run.mjs.\nexport const ${name} = [\n${lines.join('')}];\n`);
}

function report(losses: Iterable<number>): void {
  for (const loss of losses) console.log(`Mean loss ${loss.toFixed(4)}`);
}

/** Trains on the scenes in `files`, from scratch or from the weights that ship, and writes the result to `path`. */
export function fitSteps(files: string[], path: string, turns: number, fresh: boolean): void {
  const weights = fresh ? steps.firstWeights() : shippedWeights();
  report(steps.train(files.map(load).flatMap(steps.examplesOf), weights, turns, fresh ? 0.012 : 0.003));
  writeWeights(path, 'WEIGHTS', SPACINGS.map((_, step) => partFor(weights, step)));
}

/** Always from scratch. */
export function fitFinish(files: string[], path: string, turns: number): void {
  const weights = finish.firstWeights();
  report(finish.train(files.map(load).flatMap(finish.examplesOf), weights, turns));
  writeWeights(path, 'FINISH_WEIGHTS', [weights]);
}
