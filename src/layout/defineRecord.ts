const WORDS = { float: 1, uint: 1, vec2: 2, vec3: 3, vec4: 4, uvec4: 4 } as const;
type FieldType = keyof typeof WORDS;
type Fields = Record<string, FieldType>;

export type RecordValues<F extends Fields> = { [Name in keyof F]?: F[Name] extends 'float' | 'uint' ? number : ArrayLike<number> };

/** Two views of one buffer of RGBA32UI texels. */
export interface Texels {
  readonly uints: Uint32Array;
  readonly floats: Float32Array;
}

export interface RecordLayout<F extends Fields = Fields> {
  readonly name: string;
  readonly fields: F;
  /** Where each field starts, in 32-bit words. */
  readonly offsets: Record<keyof F, number>;
  readonly texels: number;
  readonly glsl: string;
  /** Writes the fields that are given, and leaves the others as they are. */
  write(target: Texels, address: number, values: RecordValues<F>): void;
}

/** Traversal fetches this many texels before it knows which kind of record they belong to. */
const HEAD_TEXELS = 3;

const isInteger = (type: FieldType) => type === 'uint' || type === 'uvec4';

/**
 * Declares a GPU record once, for both languages. For a record `light`, GLSL gets `LIGHT_TEXELS` and two macros that
 * declare a `light_<field>` variable for each field: `readLight(address)`, and `unpackLight(t0, t1, t2)` for texels
 * already fetched. The compiler drops unused fetches. They are not structs because Adreno lowers those to 16 bits.
 */
export function defineRecord<const F extends Fields>(name: string, fields: F): RecordLayout<F> {
  let words = 0;
  const slots = Object.entries(fields).map(([field, type]) => {
    if ((words % 4) + WORDS[type] > 4) words += 4 - (words % 4);
    const slot = { field, type, offset: words };
    words += WORDS[type];
    return slot;
  });
  const texels = Math.ceil(words / 4);

  const declare = (texelName: string, texelCount: number) =>
    slots
      .filter(({ offset }) => offset < texelCount * 4)
      .map(({ field, type, offset }) => {
        const bits = `${texelName}${offset >> 2}.${'xyzw'.slice(offset % 4, (offset % 4) + WORDS[type])}`;
        return `${type} ${name}_${field} = ${isInteger(type) ? bits : `uintBitsToFloat(${bits})`}`;
      })
      .join('; ');
  const fetches = Array.from({ length: texels }, (_, i) => `uvec4 ${name}Texel${i} = fetchTexel((address) + ${i}u); `).join('');
  const title = name[0].toUpperCase() + name.slice(1);

  return {
    name,
    fields,
    texels,
    offsets: Object.fromEntries(slots.map(({ field, offset }) => [field, offset])) as Record<keyof F, number>,
    glsl: [
      `const uint ${name.replace(/[A-Z]/g, '_$&').toUpperCase()}_TEXELS = ${texels}u;`,
      `#define read${title}(address) ${fetches}${declare(`${name}Texel`, texels)}`,
      `#define unpack${title}(t0, t1, t2) ${declare('t', HEAD_TEXELS)}`,
    ].join('\n'),
    write({ uints, floats }, address, values) {
      for (const { field, type, offset } of slots) {
        const value = values[field] as number | ArrayLike<number> | undefined;
        const target = isInteger(type) ? uints : floats;
        if (typeof value === 'number') target[address * 4 + offset] = value;
        else if (value) for (let i = 0; i < WORDS[type]; i++) target[address * 4 + offset + i] = value[i];
      }
    },
  };
}
