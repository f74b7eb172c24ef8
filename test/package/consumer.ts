import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { afterAll, expect, inject, onTestFinished } from 'vitest';
import { ROOT } from '../../tools/vite.mjs';

export const INSTALL_TIMEOUT = 480_000;

// Vitest's NODE_ENV would turn a production build into a development one.
const env = { ...process.env, NODE_ENV: undefined, NEXT_TELEMETRY_DISABLED: '1' };

export const readManifest = (folder: string) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** Runs a program and gives what it printed. A failure's message holds all of its output. */
export function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env, timeout: INSTALL_TIMEOUT }, (error, stdout) => (error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout.trim())));
  });
}

/** One of this project's development tools. */
export const toolPath = (tool: string) => join(ROOT, 'node_modules/.bin', tool);

export const runTool = (cwd: string, tool: string, ...args: string[]) => run(cwd, toolPath(tool), ...args);

/** Runs an ES module in plain Node. */
export const runInNode = (cwd: string, code: string) => run(cwd, process.execPath, '--input-type=module', '--eval', code);

/** Outside the project, so that nothing resolves to the project's own packages. It goes when the file's tests end. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'react-path-traced-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Puts the project's tarball into `folder`, and gives its path. It is built once a run. */
export async function pack(folder: string): Promise<string> {
  const packed = inject('packFolder');
  if (readdirSync(packed).length === 0) await run(ROOT, 'npm', 'pack', '--pack-destination', packed);
  cpSync(packed, folder, { recursive: true });
  return join(folder, readdirSync(packed)[0]);
}

/** At the version that the project has, which npm's cache already holds. */
export const pinned = (name: string) => `${name}@${readManifest(join(ROOT, 'node_modules', name)).version}`;

export const install = (folder: string, ...args: string[]) => run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...args);

/** Makes `folder` a new project with `packages`, and with no peers but those among them. */
export async function installConsumer(folder: string, packages: string[]): Promise<void> {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  await install(folder, '--legacy-peer-deps', ...packages);
}

/** `next dev` asks npm's registry for its newest version, and has no switch for that. This one knows nothing. */
async function emptyRegistry(): Promise<string> {
  const registry = createServer((_request, response) => response.writeHead(404).end());
  await once(registry.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void registry.close());
  return `http://127.0.0.1:${(registry.address() as AddressInfo).port}/`;
}

/** Runs a server until the test ends, and gives the address that it prints. */
export async function serve(cwd: string, program: string, ...args: string[]): Promise<string> {
  const offline = { ...env, npm_config_registry: await emptyRegistry() };
  // In a group of its own, so that the processes it starts end with it.
  const server = spawn(program, args, { cwd, env: offline, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const closed = once(server, 'close');
  onTestFinished(async () => {
    if (server.exitCode === null) process.kill(-server.pid!, 'SIGKILL');
    await closed;
  });
  let output = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (output += stripVTControlCharacters(String(text))));
  const address = /http:\/\/127\.0\.0\.1:\d+/;
  await expect.poll(() => output, { timeout: 120_000 }).toMatch(address);
  return `${address.exec(output)![0]}/`;
}
