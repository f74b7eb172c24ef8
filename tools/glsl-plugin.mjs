import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { glslMinifier } from './minifyGlsl.mjs';
import { splitGlsl } from './splitGlsl.mjs';

const INCLUDE = /^#include "(.+)"$/gm;
const OMITTED_MODULE = /shaders[\\/]omitted\.ts$/;

/** Emptied lines stay, so that a compiler error still points at the right one. */
const strip = (text) => text.replace(INCLUDE, '').replace(/\/\/.*$/gm, '').replace(/[ \t\r]+$/gm, '');

const nameOf = (path) => `${basename(dirname(path))}/${basename(path)}`;

/** Each shader under `folder` by its name, minified and split. */
function shrinkShaders(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('.glsl')).sort().map((path) => join(folder, path));
  const sources = paths.map((path) => strip(readFileSync(path, 'utf8')));
  return new Map(splitGlsl(sources, glslMinifier(sources)).map((file, i) => [nameOf(paths[i]), file]));
}

/**
 * For Rollup and Vite: turns a `.glsl` file into a `ShaderModule` that imports the files it includes. Given the folder that holds
 * them all, it minifies them, and moves what basic scenes do not use into shaders/omitted.ts.
 */
export function glsl({ shrinkFolder = '' } = {}) {
  const shrunk = shrinkFolder ? shrinkShaders(shrinkFolder) : null;
  return {
    name: 'glsl',
    load(id) {
      if (!shrunk || !OMITTED_MODULE.test(id)) return null;
      const entries = [...shrunk].map(([name, { omitted }]) => [name, omitted]).filter(([, omitted]) => omitted.length > 0);
      return `export default ${JSON.stringify(Object.fromEntries(entries))};`;
    },
    transform(text, id) {
      if (!id.endsWith('.glsl')) return null;
      const paths = [...text.matchAll(INCLUDE)].map((match) => match[1]);
      const name = nameOf(id);
      const { source, lacks = [] } = shrunk?.get(name) ?? { source: strip(text) };
      const fields = JSON.stringify({ name, source, lacks: lacks.length > 0 ? lacks : undefined }).slice(1, -1);
      const code = [
        ...paths.map((path, i) => `import include${i} from ${JSON.stringify(path)};`),
        `export default { includes: [${paths.map((_, i) => `include${i}`)}], ${fields} };`,
      ].join('\n');
      return { code, map: { mappings: '' }, moduleType: 'js' };
    },
  };
}
