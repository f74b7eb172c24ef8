import { constantsGlsl } from '../layout/constants';
import { RECORDS } from '../layout/records';
import { Lazy } from '../state/Lazy';

/** A `.glsl` file, as the build hands it over. */
export interface ShaderModule {
  name: string;
  includes: ShaderModule[];
  /** An `@` stands for a run that is in `./omitted`. */
  source: string;
  /** A shader that includes this file, and has any of these defines, needs all of its omitted runs. */
  lacks?: string[];
}

export type Defines = Record<string, string | number>;

const PRECISION = ['float', 'int', 'sampler2D', 'usampler2D', 'samplerCube'].map((type) => `precision highp ${type};`);

export const omitted = /* @__PURE__ */ new Lazy(async () => (await import('./omitted')).default);

/** Each file once, after those it includes. */
function filesOf(entry: ShaderModule): ShaderModule[] {
  const files = new Set<ShaderModule>();
  const visit = (file: ShaderModule) => {
    if (files.has(file)) return;
    file.includes.forEach(visit);
    files.add(file);
  };
  visit(entry);
  return [...files];
}

/** Whether `omitted` must have loaded before this shader is assembled. */
export const needsOmitted = (entry: ShaderModule, defines: Defines) => filesOf(entry).some(({ lacks }) => lacks?.some((name) => name in defines));

/** The text of a fragment shader, without its `#version`. A compiler's "3:12" means line 12 of the file labelled 3. */
export function assemble(entry: ShaderModule, defines: Defines = {}): string {
  const runs = needsOmitted(entry, defines) && omitted.value!;
  const textOf = ({ name, source }: ShaderModule, next = 0) => source.replaceAll('@', () => `\n${runs === false ? '' : runs[name][next++]}\n`);

  return [
    ...PRECISION,
    // Sorted, so that the same scene gives the same text and the browser's shader cache hits.
    ...Object.keys(defines).sort().map((name) => `#define ${name} ${defines[name]}`),
    constantsGlsl(),
    ...RECORDS.map((record) => record.glsl),
    ...filesOf(entry).map((file, index) => `// ${index + 1}: ${file.name}\n#line 1 ${index + 1}\n${textOf(file)}`),
  ].join('\n');
}
