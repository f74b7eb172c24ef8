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

const usesReact = ({ isEntry, name, imports }) => (isEntry && name === 'index') || imports.includes('react');

/** Each takes its imports along. Left alone, Rollup cuts the engine into more files, which compress worse. */
const CHUNKS = {
  shared: /src[\\/](state|objects|tracer.capture.options)/,
  raster: /src[\\/](gpu.(RasterPreview|GlassTargets|fence)|scene.(steps|textureSize))\.ts$/,
  engine: /tracer.engine\.ts$/,
};

/** The first chunk that names the module, or one that imports it, however indirectly. */
function chunkOf(id, { getModuleInfo }) {
  const users = new Set([id]);
  for (const user of users) for (const importer of getModuleInfo(user).importers) users.add(importer);
  return Object.keys(CHUNKS).find((name) => users.values().some((user) => CHUNKS[name].test(user)));
}

export default [
  {
    ...shared,
    plugins: [emptyDist, glsl({ shrinkFolder: 'src/shaders' }), script(), esbuild({ target: 'es2022', jsx: 'automatic' })],
    output: {
      dir: 'dist',
      sourcemap: true,
      manualChunks: chunkOf,
      hoistTransitiveImports: false,
      // Rollup drops directives, and a server-components bundler needs this one wherever React is used.
      banner: (chunk) => (usesReact(chunk) ? "'use client';" : ''),
    },
  },
  { ...shared, plugins: [dts()], output: { dir: 'dist' } },
];
