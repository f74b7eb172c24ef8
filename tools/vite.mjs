import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { normalizePath } from 'vite';
import { glsl } from './glsl-plugin.mjs';
import { script } from './script-plugin.mjs';

export const ROOT = resolve(import.meta.dirname, '..');

/** Vite settings that run the library from its source, under its public names. */
export const fromSource = () => ({
  plugins: [glsl(), script()],
  resolve: {
    alias: [
      { find: /^react-path-traced$/, replacement: resolve(ROOT, 'src/index.ts') },
      { find: /^react-path-traced\/core$/, replacement: resolve(ROOT, 'src/core.ts') },
    ],
  },
});

/** Vite settings that serve the folders RPT_ASSETS and RPT_REFERENCES in place, and put their URLs in `import.meta.env`. */
export function withOutsideFolders() {
  const define = {};
  const allow = [ROOT];
  for (const name of ['RPT_ASSETS', 'RPT_REFERENCES']) {
    const folder = process.env[name] && resolve(process.env[name]);
    if (folder && !existsSync(folder)) throw new Error(`${name} is ${folder}, which does not exist.`);
    if (folder) allow.push(folder);
    define[`import.meta.env.${name}_URL`] = JSON.stringify(folder ? normalizePath(`/@fs/${folder}`) : '');
  }
  return { define, server: { fs: { allow } } };
}

/** Vite reloads the page when it discovers a dependency. So it bundles only these, and serves other ES modules as they are. */
export const withFixedDependencies = (include) => ({ optimizeDeps: { noDiscovery: true, include } });
