import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize } from 'node:v8';
import { SPACINGS, WEIGHT_UNIT } from '../../src/gpu/denoiserShape';
import { partFor, shippedWeights } from './Network';
import { examplesOf, firstWeights, train } from './train';

export function weightsModule(weights: Float32Array): string {
  const steps = SPACINGS.map((_, step) => [...partFor(weights, step)].map((weight) => Math.round(weight / WEIGHT_UNIT)).join(', '));
  const lines = steps.map((step) => `  [\n${`${step},`.replace(/(.{1,140},) ?/g, '    $1\n')}  ],\n`);
  return `// Written by tools/denoiser/run.mjs.\nexport const WEIGHTS = [\n${lines.join('')}];\n`;
}

/** Trains on the films in `folder`, from scratch or from the weights that ship, and writes the result to `path`. */
export function fit(folder: string, path: string, turns: number, fresh: boolean): void {
  const examples = readdirSync(folder).flatMap((name) => examplesOf(deserialize(readFileSync(join(folder, name)))));
  const weights = fresh ? firstWeights() : shippedWeights();
  for (const loss of train(examples, weights, turns, fresh ? 0.012 : 0.003)) console.log(`Mean log error ${loss.toFixed(4)}`);
  writeFileSync(path, weightsModule(weights));
}
