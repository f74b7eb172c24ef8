import { expect, it, onTestFinished, vi } from 'vitest';
import { DOUBTS, EVEN_SAMPLES, FIREFLY_LIMIT } from '../../src/gpu/denoiserShape';
import { Pass } from '../../src/gpu/Pass';
import { assemble, type Defines, needsOmitted, omitted, type ShaderModule } from '../../src/shaders/assemble';
import { glslMinifier } from '../../tools/minifyGlsl.mjs';
import { BASIC_FEATURES, splitGlsl } from '../../tools/splitGlsl.mjs';
import { ownRenderer } from '../support/tracing';

const files = Object.values(import.meta.glob<ShaderModule>('../../src/shaders/**/*.glsl', { eager: true, import: 'default' }));
const sources = files.map(({ source }) => source);
const split = splitGlsl(sources, glslMinifier(sources));
const runs = (omitted.value = Object.fromEntries(files.map(({ name }, i) => [name, split[i].omitted])));

const minified = new Map(files.map((file, i) => [file, { ...file, source: split[i].source, lacks: split[i].lacks }]));
for (const copy of minified.values()) copy.includes = copy.includes.map((file) => minified.get(file)!);

const text = sources.join('\n');
const features = (text.match(/\bHAS_\w+/g) ?? []).filter((name) => !text.includes(`#define ${name}\n`));
const defining = (names: string[]) => Object.fromEntries(names.map((name) => [name, 1]));
const [EVERYTHING, BASIC] = [features, BASIC_FEATURES].map(defining);

const gl = document.createElement('canvas').getContext('webgl2')!;

/** What the browser makes of a shader, with the shader's own names blanked. */
function translate(pass: ShaderModule, defines: Defines): string {
  const shader = gl.createShader(pass.source.includes('gl_Position') ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
  gl.shaderSource(shader, `#version 300 es\n${assemble(pass, { STACK_SIZE: 16, ...DOUBTS, EVEN_SAMPLES, FIREFLY_LIMIT, ...defines })}`);
  gl.compileShader(shader);
  expect(gl.getShaderParameter(shader, gl.COMPILE_STATUS), gl.getShaderInfoLog(shader)!).toBe(true);
  return gl.getExtension('WEBGL_debug_shaders')!.getTranslatedShaderSource(shader).replace(/\b((_u|webgl_)\w+|s[\da-f]{3,})\b/g, '_');
}

/** The functions alone, since globals that nothing uses are omitted too. */
const functionsOf = (program: string) => program.match(/^(?!void initGlobals).*\)\{$[^]*?^\}/gm)!.join('\n');

const passes = files.filter(({ source }) => source.includes('void main'));

/** Defines that these passes are never without. */
const ALWAYS: Record<string, string[]> = {
  'passes/splat.glsl': ['HAS_FORWARD', 'HAS_PHOTONS'],
  'passes/filePhotons.glsl': ['HAS_FORWARD', 'HAS_PHOTONS'],
  'passes/lightPaths.glsl': ['HAS_FORWARD', 'HAS_LIGHT_PATHS', 'HAS_LIGHTS'],
};

it.each(passes)('minifies $name to the same program, with every feature, the basic ones and none', (pass) => {
  for (const chosen of [EVERYTHING, BASIC, {}]) {
    const defines: Defines = { ...chosen, ...defining(ALWAYS[pass.name] ?? []) };
    // Light paths have a pass of their own, and one strategy.
    delete defines[pass.name === 'passes/lightPaths.glsl' ? 'HAS_STRATEGIES' : 'HAS_LIGHT_PATHS'];
    const compared = needsOmitted(minified.get(pass)!, defines) ? String : functionsOf;
    expect(compared(translate(minified.get(pass)!, defines))).toBe(compared(translate(pass, defines)));
  }
});

const trace = minified.get(files.find(({ name }) => name === 'passes/trace.glsl')!)!;

it('leaves out a fifth of the tracer for basic scenes, and nothing for any other feature that it has', () => {
  const whole = assemble(trace, EVERYTHING);
  expect(assemble(trace, BASIC).length).toBeLessThan(0.8 * whole.length);
  const others = features.filter((name) => !BASIC_FEATURES.includes(name) && whole.split(name).length > 2);
  expect(others.filter((name) => !needsOmitted(trace, { [name]: 1 }))).toEqual([]);
});

it('fails at the first draw, not in the background, if the omitted part cannot be downloaded', async () => {
  omitted.value = undefined;
  const load = vi.spyOn(omitted, 'load').mockRejectedValue(new Error('offline'));
  onTestFinished(() => {
    load.mockRestore();
    omitted.value = runs;
  });
  const pass = new Pass(ownRenderer(1), trace, EVERYTHING);
  await pass.compile();
  expect(() => pass.draw(null, {})).toThrow('passes/trace.glsl could not be downloaded');
});
