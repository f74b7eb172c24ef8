import { expect, it } from 'vitest';
import { glslMinifier } from '../../tools/minifyGlsl.mjs';

const minify = (...sources: string[]): string[] => sources.map(glslMinifier(sources));

it('gives a function one name in every file, and starts again with the names inside each', () => {
  const sources = ['float twice(float value) { return 2.0 * value; }', 'void main() {\n  float result = twice(0.5);\n}'];
  expect(minify(...sources)).toEqual(['float Aa(float a){return 2.*a;}', 'void main(){float a=Aa(.5);}']);
});

it('keeps uniforms, outputs, swizzles, built-in functions and what the records use', () => {
  const source = 'uniform vec2 size;\nout vec4 color;\nuvec4 fetchTexel(vec2 xy) {\n  float length = length(xy.xy * size);\n}';
  expect(minify(source)).toEqual(['uniform vec2 size;out vec4 color;uvec4 fetchTexel(vec2 xy){float length=length(xy.xy*size);}']);
});

it('takes no name that a function already uses', () => {
  expect(minify('void main() {\n  float a = 1.0;\n  float second = a - -a;\n}')).toEqual(['void main(){float a=1.;float b=a- -a;}']);
});

it('keeps directives on their own lines, and in step with the code', () => {
  const source = '#define LAST (count - 1)\nvoid main() {\n  int count = 2;\n#ifdef HAS_MORE\n  count = LAST;\n#endif\n}';
  expect(minify(source)).toEqual(['#define LAST (Aa - 1)\nvoid main(){int Aa=2;\n#ifdef HAS_MORE\nAa=LAST;\n#endif\n}']);
});
