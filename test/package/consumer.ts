import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { ROOT } from '../../tools/vite.mjs';

export const INSTALL_TIMEOUT = 480_000;

/** Runs a program and gives what it printed. A failure's message holds all of its output. */
export function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  // Vitest's NODE_ENV would turn a production build into a development one.
  const env = { ...process.env, NODE_ENV: undefined };
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env, timeout: INSTALL_TIMEOUT }, (error, stdout) => (error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout.trim())));
  });
}

/** Runs one of this project's development tools. */
export const runTool = (cwd: string, tool: string, ...args: string[]) => run(cwd, join(ROOT, 'node_modules/.bin', tool), ...args);

/** Runs an ES module in plain Node. */
export const runInNode = (cwd: string, code: string) => run(cwd, process.execPath, '--input-type=module', '--eval', code);

/** Outside the project, so that nothing resolves to the project's own packages. It goes when the file's tests end. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'react-path-traced-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** At the version that the project has, which npm's cache already holds. */
const pinned = (name: string) => `${name}@${JSON.parse(readFileSync(join(ROOT, 'node_modules', name, 'package.json'), 'utf8')).version}`;

/** Makes `folder` a new project with the package from `source`, and with no peers but those among `others`. */
export async function installConsumer(folder: string, source: string, others: string[]): Promise<void> {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  await run(folder, 'npm', 'install', '--prefer-offline', '--legacy-peer-deps', '--no-audit', '--no-fund', source, ...others.map(pinned));
}
