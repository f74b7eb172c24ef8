import { basename, dirname } from 'node:path';

const INCLUDE = /^#include "(.+)"$/gm;

/** For Rollup and Vite: turns a `.glsl` file into a `ShaderModule` that imports the files it includes. */
export function glsl() {
  return {
    name: 'glsl',
    transform(text, id) {
      if (!id.endsWith('.glsl')) return null;
      const paths = [...text.matchAll(INCLUDE)].map((match) => match[1]);
      // Emptied lines stay, so that a compiler error still points at the right one.
      const source = text.replace(INCLUDE, '').replace(/\/\/.*$/gm, '').replace(/^[ \t]+|[ \t]+$/gm, '');
      const name = `${basename(dirname(id))}/${basename(id)}`;
      const code = [
        ...paths.map((path, i) => `import include${i} from ${JSON.stringify(path)};`),
        `export default { name: ${JSON.stringify(name)}, includes: [${paths.map((_, i) => `include${i}`)}], source: ${JSON.stringify(source)} };`,
      ].join('\n');
      return { code, map: { mappings: '' }, moduleType: 'js' };
    },
  };
}
