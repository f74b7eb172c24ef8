/** A test for one value, with the words that describe what passes. */
export interface Check {
  allowed: string;
  accepts(value: unknown): boolean;
}

export const numberWhere = (allowed: string, test: (value: number) => boolean): Check => ({
  allowed,
  accepts: (value) => typeof value === 'number' && test(value),
});

export const oneOf = (options: readonly unknown[]): Check => ({
  allowed: `one of ${options.map(show).join(', ')}`,
  accepts: (value) => options.includes(value),
});

export const isBoolean: Check = { allowed: 'true or false', accepts: (value) => typeof value === 'boolean' };
export const isObject: Check = { allowed: 'an object', accepts: (value) => typeof value === 'object' && value !== null && !Array.isArray(value) };
export const isSwitchOr = (what: string): Check => ({ allowed: `true, false or ${what}`, accepts: (value) => isBoolean.accepts(value) || isObject.accepts(value) });
export const isNonNegative = numberWhere('a finite number, 0 or more', (value) => value >= 0 && value < Infinity);
export const isPositive = numberWhere('a finite number above 0', (value) => value > 0 && value < Infinity);
export const wholeNumber = (least: number, most: number) => numberWhere(`a whole number from ${least} to ${most}`, (n) => Number.isInteger(n) && n >= least && n <= most);
export const isPoint: Check = {
  allowed: '[x, y, z] or a Vector3',
  accepts(value) {
    const point = (value as { isVector3?: boolean } | null)?.isVector3 ? [...(value as Iterable<number>)] : value;
    return Array.isArray(point) && point.length === 3 && point.every(Number.isFinite);
  },
};

/** Throws for the first value that fails its check, naming it and what is allowed. `undefined` always passes. */
export function checkValues(owner: string, values: object, checks: Record<string, Check>): void {
  for (const [name, check] of Object.entries(checks)) {
    const value: unknown = values[name as keyof typeof values];
    if (value !== undefined && !check.accepts(value)) {
      throw new RangeError(`${owner}: \`${name}\` must be ${check.allowed}, but is ${show(value)}.`);
    }
  }
}

function show(value: unknown): string {
  if (typeof value === 'string') return `'${value}'`;
  if (Array.isArray(value)) return `[${value.map(show).join(', ')}]`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}
