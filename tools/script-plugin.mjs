import { resolve } from 'node:path';
import { build } from 'esbuild';

const SUFFIX = '?script';
/** Virtual, and with no extension, so that no other plugin transforms the result. */
const PREFIX = '\0script:';

const bundle = (id) =>
  build({
    entryPoints: [id.slice(PREFIX.length)],
    // three's own bundle is one module, little of which can be shaken out.
    alias: { three: 'three/src/Three.Core.js' },
    banner: { js: '/* Holds parts of three.js and three-mesh-bvh, both under the MIT licence. */' },
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2022',
    write: false,
    metafile: true,
  });

/** For Rollup and Vite: `import text from './file?script'` gives that module and its imports as one minified classic script. */
export function script() {
  /** Bundled when first named, so that a page run from source waits no longer for a lazy import than a built one. */
  const ready = new Map();
  return {
    name: 'script',
    enforce: 'pre',
    async resolveId(source, importer) {
      if (source.startsWith(PREFIX)) return source;
      if (!source.endsWith(SUFFIX)) return null;
      const id = PREFIX + resolve(importer, '..', source.slice(0, -SUFFIX.length));
      if (!ready.has(id)) ready.set(id, await bundle(id));
      return id;
    },
    watchChange: () => ready.clear(),
    async load(id) {
      if (!id.startsWith(PREFIX)) return null;
      const { outputFiles, metafile } = ready.get(id) ?? (await bundle(id));
      for (const input of Object.keys(metafile.inputs)) if (!input.includes('node_modules')) this.addWatchFile(resolve(input));
      return { code: `export default ${JSON.stringify(outputFiles[0].text)};`, map: { mappings: '' }, moduleType: 'js' };
    },
  };
}
