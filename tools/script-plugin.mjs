import { resolve } from 'node:path';
import { build } from 'esbuild';

const SUFFIX = '?script';
/** Virtual, and with no extension, so that no other plugin transforms the result. */
const PREFIX = '\0script:';

/** For Rollup and Vite: `import text from './file?script'` gives that module and its imports as one minified classic script. */
export function script() {
  return {
    name: 'script',
    enforce: 'pre',
    resolveId(source, importer) {
      if (source.startsWith(PREFIX)) return source;
      return source.endsWith(SUFFIX) ? PREFIX + resolve(importer, '..', source.slice(0, -SUFFIX.length)) : null;
    },
    async load(id) {
      if (!id.startsWith(PREFIX)) return null;
      const { outputFiles, metafile } = await build({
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
      for (const input of Object.keys(metafile.inputs)) if (!input.includes('node_modules')) this.addWatchFile(resolve(input));
      return { code: `export default ${JSON.stringify(outputFiles[0].text)};`, map: { mappings: '' }, moduleType: 'js' };
    },
  };
}
