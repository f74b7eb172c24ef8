// Runs Vitest's three projects side by side, and hands each the arguments. Within one process, Vitest would run
// either one browser at a time or several files at once in one browser, where a compile holds up the others.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { ROOT } from './vite.mjs';

const args = process.argv.slice(2);

async function run(project) {
  // A filter seldom matches files in all three.
  const options = ['--project', project, ...(args.length > 0 ? ['--passWithNoTests', ...args] : [])];
  const [code] = await once(spawn(process.execPath, [join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', ...options], { stdio: 'inherit' }), 'close');
  if (code !== 0) process.exitCode = 1;
  return `${project}: ${code === 0 ? 'passed' : 'FAILED'}`;
}

console.log((await Promise.all(['engine', 'pages', 'node'].map(run))).join('\n'));
