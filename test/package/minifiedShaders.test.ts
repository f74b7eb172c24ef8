import { expect, it } from 'vitest';
import { assemble, type Defines, type ShaderModule } from '../../src/shaders/assemble';
import { glslMinifier } from '../../tools/minifyGlsl.mjs';

const files = Object.values(import.meta.glob<ShaderModule>('../../src/shaders/**/*.glsl', { eager: true, import: 'default' }));
const sources = files.map(({ source }) => source);
const minify = glslMinifier(sources);

const minified = new Map(files.map((file) => [file, { ...file, source: minify(file.source) }]));
for (const copy of minified.values()) copy.includes = copy.includes.map((file) => minified.get(file)!);

const text = sources.join('\n');
const features = (text.match(/\bHAS_\w+/g) ?? []).filter((name) => !text.includes(`#define ${name}\n`));
const EVERYTHING = Object.fromEntries(features.map((name) => [name, 1]));

const gl = document.createElement('canvas').getContext('webgl2')!;

/** What the browser makes of a shader, with the shader's own names blanked. */
function translate(pass: ShaderModule, defines: Defines): string {
  const shader = gl.createShader(gl.FRAGMENT_SHADER)!;
  gl.shaderSource(shader, `#version 300 es\n${assemble(pass, { ...defines, STACK_SIZE: 16 })}`);
  gl.compileShader(shader);
  expect(gl.getShaderParameter(shader, gl.COMPILE_STATUS), gl.getShaderInfoLog(shader)!).toBe(true);
  return gl.getExtension('WEBGL_debug_shaders')!.getTranslatedShaderSource(shader).replace(/\b(_u|webgl_)\w+/g, '_');
}

// Presenting needs functions that three adds. The examples run it.
const passes = files.filter(({ name, source }) => source.includes('void main') && name !== 'passes/present.glsl');

it.each(passes)('minifies $name to the same program, with every feature and with none', (pass) => {
  for (const defines of [EVERYTHING, {}]) expect(translate(minified.get(pass)!, defines)).toBe(translate(pass, defines));
});
