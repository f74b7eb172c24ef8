import { describe, expect, it } from 'vitest';
import { assemble, type ShaderModule } from '../../src/shaders/assemble';
import { BASIC_FEATURES } from '../../tools/splitGlsl.mjs';
import { Random } from '../support/random';
import { inline, preprocess, routinesOf } from './glslText';

const files = Object.values(import.meta.glob<ShaderModule>('../../src/shaders/**/*.glsl', { eager: true, import: 'default' }));
const passes = files.filter(({ source }) => source.includes('void main'));
const allText = files.map(({ source }) => source).join('\n');
/** Those that other defines imply, and the two that make another program of a pass, are left out. */
const FEATURES = [...new Set(allText.match(/\bHAS_\w+|\b(FROM_CUBE|TONE_MAPPING|MAPPED_BACKDROP|CATCHES_SHADOWS)\b/g))].filter((name) => !allText.includes(`#define ${name}\n`) && !/COUNTERS|LIGHT_PATHS/.test(name));

/** WebGL2's floor. */
const MOST_SAMPLERS = 16;
const MOST_UNIFORM_VECTORS = 224;
const MOST_OUTPUTS = 4;
/** Windows' compiler copies a function for each call, and its time grows with the total. */
const ONCE = ['traverse', 'walk', 'loadSurface', 'loadShading', 'applyMap', 'evaluateBsdf', 'sampleBsdf'];
/** In tokens, with every call inlined. About a fifth above the largest pass of each kind. */
const BUDGET = { every: 145_000, basic: 38_000, none: 20_000 };

/** With no light to sample or only Lambert to evaluate, a loop would be larger than copies of its body. */
const mayRepeat = (name: string, shader: string) =>
  name === 'evaluateBsdf' && !(/#define HAS_LIGHTS /.test(shader) && /#define HAS_(ROUGH|SHEEN|ROUGH_DIFFUSE|IRIDESCENCE) /.test(shader));

const BANNED: [rule: string, pattern: RegExp][] = [
  ['a struct', /\bstruct\b/],
  ['isnan or isinf', /\bis(nan|inf)\(/],
  ['an implicit derivative', /\b(texture(Proj)?(Offset)?|dFd[xy]|fwidth)\(/],
  ['low precision', /\b(mediump|lowp)\b/],
  ['a large constant array', /\bconst \w+ ?\w*\[(\d{2,}|\])/],
];

/** The rules that a shader's text breaks. */
function faultsOf(shader: string, mostTokens: number): string[] {
  const text = preprocess(shader);
  const routines = routinesOf(text);
  const { copies, tokens } = inline(routines);
  const uniforms = [...text.matchAll(/^uniform (\w+) (.*);/gm)].flatMap(([, type, names]) => names.split(',').map((name) => ({ type, name })));
  const samplers = uniforms.filter(({ type }) => type.includes('sampler'));
  const vectors = uniforms.reduce((sum, { type, name }) => sum + Number(/mat(\d)/.exec(type)?.[1] ?? 1) * lengthOf(name), 0);
  const outputs = text.match(/^(layout\(.*\) )?out /gm)?.length ?? 0;
  const unsure = ['float', 'int', ...new Set(samplers.map(({ type }) => type))].filter((type) => !text.includes(`precision highp ${type};`));
  return [
    ...BANNED.filter(([, pattern]) => pattern.test(text)).map(([rule]) => rule),
    ...routines.filter(({ parameters }) => parameters.includes('[')).map(({ name }) => `an array parameter of ${name}`),
    ...ONCE.filter((name) => copies[name] > 1 && !mayRepeat(name, shader)).map((name) => `${copies[name]} copies of ${name}`),
    ...unsure.map((type) => `no precision for ${type}`),
    samplers.length > MOST_SAMPLERS && `${samplers.length} samplers`,
    !(vectors <= MOST_UNIFORM_VECTORS) && `${vectors} uniform vectors`,
    // Windows compiles a shader with several outputs twice.
    outputs > (copies.traverse ? 1 : MOST_OUTPUTS) && `${outputs} outputs`,
    tokens > mostTokens && `${tokens} tokens`,
  ].filter((fault) => fault !== false);
}

/** Of an array, or 1. */
function lengthOf(declared: string): number {
  return Number(new Function(`return ${/\[(.*)\]/.exec(declared)?.[1] ?? 1}`)());
}

function textOf(pass: ShaderModule, features: string[]): string {
  const own = pass.name === 'passes/lightPaths.glsl' ? ['HAS_LIGHT_PATHS', 'HAS_FORWARD', 'HAS_LIGHTS'] : [];
  return assemble(pass, Object.fromEntries([...features, ...own].map((name) => [name, 1])));
}

describe.each(passes)('$name', (pass) => {
  it.each([['every', FEATURES], ['basic', BASIC_FEATURES], ['none', []]] as const)('keeps the rules for phones and Windows, with features: %s', (kind, features) => {
    expect(faultsOf(textOf(pass, [...features]), BUDGET[kind])).toEqual([]);
  });
});

it('the tracer keeps them with random sets of features', () => {
  const random = new Random(8);
  const trace = passes.find(({ name }) => name === 'passes/trace.glsl')!;
  for (let i = 0; i < 20; i++) {
    const features = [...FEATURES, 'HAS_COUNTERS'].filter(() => random.next() < 0.6);
    expect(faultsOf(textOf(trace, features), BUDGET.every), features.join()).toEqual([]);
  }
  expect(Object.keys(inline(routinesOf(preprocess(textOf(trace, FEATURES)))).copies)).toEqual(expect.arrayContaining(ONCE));
});

it.each([
  ['struct Ray { vec3 origin; };', '', 'a struct'],
  ['', 'isnan(1.0);', 'isnan or isinf'],
  ['', 'texture(map, uv);', 'an implicit derivative'],
  ['mediump float x;', '', 'low precision'],
  ['const uint TABLE[128] = uint[](1u);', '', 'a large constant array'],
  ['void push(uint stack[4]) {}', '', 'an array parameter of push'],
  ['void walk() {}\nvoid trace() { walk(); }', 'trace(); trace();', '2 copies of walk'],
  ['uniform sampler3D volume;', '', 'no precision for sampler3D'],
  ['uniform sampler2D map;\n'.repeat(17), '', '17 samplers'],
  ['uniform mat4 weights[57];', '', '228 uniform vectors'],
  ['out vec4 a;\n#ifndef ABSENT\nout vec4 b;\n#else\nstruct Unused {};\n#endif\nvoid traverse() {}', 'traverse();', '2 outputs'],
  ['', 'x++;'.repeat(30), '120 tokens'],
])('the check finds $2', (globals, body, fault) => {
  expect(faultsOf(assemble({ name: 'sample', includes: [], source: `${globals}\nvoid main() {${body}}` }), 100)).toEqual([fault]);
});
