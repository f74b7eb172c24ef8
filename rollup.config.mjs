import { rmSync } from 'node:fs';
import { dts } from 'rollup-plugin-dts';
import esbuild from 'rollup-plugin-esbuild';
import { glsl } from './tools/glsl-plugin.mjs';
import { script } from './tools/script-plugin.mjs';

const shared = {
  input: { index: 'src/index.ts', core: 'src/core.ts' },
  // Every package stays an import, so that an app has one copy of each.
  external: (id, _importer, isResolved) => !isResolved && /^[@a-z]/.test(id) && !id.startsWith('src/'),
};

const emptyDist = { name: 'empty-dist', buildStart: () => rmSync('dist', { recursive: true, force: true }) };

export default [
  {
    ...shared,
    plugins: [emptyDist, glsl(), script(), esbuild({ target: 'es2022', jsx: 'automatic' })],
    output: {
      dir: 'dist',
      sourcemap: true,
      hoistTransitiveImports: false,
      // Rollup drops directives, and a server-components bundler needs this one on the React entry.
      banner: (chunk) => (chunk.isEntry && chunk.name === 'index' ? "'use client';" : ''),
    },
  },
  { ...shared, plugins: [dts()], output: { dir: 'dist' } },
];
