import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { ROOT } from '../../tools/vite.mjs';
import { INSTALL_TIMEOUT, installConsumer, pinned, run, runInNode, temporaryFolder } from './consumer';

const folder = temporaryFolder();

/** A new repository with the working tree in it, so that the test sees changes that are not yet committed. */
async function snapshot(repository: string): Promise<string> {
  await run(folder, 'git', 'init', '--bare', repository);
  const git = (...args: string[]) => run(ROOT, 'git', '--git-dir', repository, '--work-tree', ROOT, '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args);
  await git('add', '--all');
  await git('commit', '--quiet', '--no-verify', '--no-gpg-sign', '--message', 'Snapshot');
  return `git+${pathToFileURL(repository)}`;
}

it('installs from a git URL, and its engine imports where React is not installed', { timeout: INSTALL_TIMEOUT }, async () => {
  const app = join(folder, 'app');
  await installConsumer(app, [await snapshot(join(folder, 'repository.git')), pinned('three')]);
  await expect(runInNode(app, "import 'react';")).rejects.toThrow('ERR_MODULE_NOT_FOUND');
  expect(await runInNode(app, "import { PathTracer } from 'react-path-traced/core'; console.log(typeof PathTracer);")).toBe('function');
});
