import { ESLint } from 'eslint';
import { expect, it } from 'vitest';
import { ROOT } from '../../tools/vite.mjs';

const eslint = new ESLint({ cwd: ROOT });

async function brokenRules(filePath: string, source: string) {
  const [{ messages }] = await eslint.lintText(`export * from '${source}';\n`, { filePath });
  return messages.map(({ ruleId }) => ruleId);
}

it.each([
  ['src/scene/a.ts', '../gpu/b'],
  ['src/scene/a.ts', '../shaders/b'],
  ['src/scene/deep/a.ts', '../../tracer/b'],
  ['src/react/a.tsx', '../viewer/b'],
  ['src/viewer/a.tsx', '../index'],
  ['src/gpu/a.ts', 'react-path-traced/core'],
  ['src/tracer/a.ts', 'react'],
  ['src/objects/a.ts', '@react-three/fiber'],
  ['src/core.ts', './react/b'],
])('lint stops %s from importing %s', async (file, source) => {
  expect(await brokenRules(file, source)).toEqual(['no-restricted-imports']);
});

it.each([
  ['src/gpu/a.ts', '../scene/b'],
  ['src/scene/deep/a.ts', '../b'],
  ['src/viewer/a.tsx', '../react/b'],
  ['src/react/a.tsx', 'react'],
  ['src/core.ts', './tracer/b'],
])('lint lets %s import %s', async (file, source) => {
  expect(await brokenRules(file, source)).toEqual([]);
});
