import { constantsGlsl } from '../layout/constants';
import { RECORDS } from '../layout/records';

/** A `.glsl` file, as the build hands it over. */
export interface ShaderModule {
  name: string;
  includes: ShaderModule[];
  source: string;
}

export type Defines = Record<string, string | number>;

const PRECISION = ['float', 'int', 'sampler2D', 'usampler2D', 'samplerCube'].map((type) => `precision highp ${type};`);

/**
 * The text of a fragment shader, without its `#version`. Each file comes once, after those it includes.
 * A compiler's "3:12" means line 12 of the file labelled 3.
 */
export function assemble(entry: ShaderModule, defines: Defines = {}): string {
  const files = new Set<ShaderModule>();
  const visit = (file: ShaderModule) => {
    if (files.has(file)) return;
    file.includes.forEach(visit);
    files.add(file);
  };
  visit(entry);

  return [
    ...PRECISION,
    // Sorted, so that the same scene gives the same text and the browser's shader cache hits.
    ...Object.keys(defines).sort().map((name) => `#define ${name} ${defines[name]}`),
    constantsGlsl(),
    ...RECORDS.map((record) => record.glsl),
    ...[...files].map(({ name, source }, index) => `// ${index + 1}: ${name}\n#line 1 ${index + 1}\n${source}`),
  ].join('\n');
}
