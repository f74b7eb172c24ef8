import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    packFolder: string;
  }
}

/** A place for the tarball that outlives one test file. */
export default function setup(project: TestProject) {
  const folder = mkdtempSync(join(tmpdir(), 'react-path-traced-pack-'));
  project.provide('packFolder', folder);
  project.onTestsRerun(() => readdirSync(folder).forEach((name) => rmSync(join(folder, name))));
  return () => rmSync(folder, { recursive: true, force: true });
}
