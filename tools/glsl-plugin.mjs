import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { glslMinifier } from './minifyGlsl.mjs';

const INCLUDE = /^#include "(.+)"$/gm;

/** Emptied lines stay, so that a compiler error still points at the right one. */
const strip = (text) => text.replace(INCLUDE, '').replace(/\/\/.*$/gm, '').replace(/[ \t\r]+$/gm, '');

function readShaders(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('.glsl'));
  return paths.sort().map((path) => strip(readFileSync(join(folder, path), 'utf8')));
}

/**
 * For Rollup and Vite: turns a `.glsl` file into a `ShaderModule` that imports the files it includes.
 * To minify, it needs the folder that holds them all, because they share names.
 */
export function glsl({ minifyFolder = '' } = {}) {
  const finish = minifyFolder ? glslMinifier(readShaders(minifyFolder)) : (source) => source;
  return {
    name: 'glsl',
    transform(text, id) {
      if (!id.endsWith('.glsl')) return null;
      const paths = [...text.matchAll(INCLUDE)].map((match) => match[1]);
      const source = finish(strip(text));
      const name = `${basename(dirname(id))}/${basename(id)}`;
      const code = [
        ...paths.map((path, i) => `import include${i} from ${JSON.stringify(path)};`),
        `export default { name: ${JSON.stringify(name)}, includes: [${paths.map((_, i) => `include${i}`)}], source: ${JSON.stringify(source)} };`,
      ].join('\n');
      return { code, map: { mappings: '' }, moduleType: 'js' };
    },
  };
}
