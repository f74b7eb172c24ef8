// Formulas for one pixel, and their derivatives.

/** A number in a buffer: of this pixel or, `x` and `y` spacings away, of another. */
export interface Place {
  buffer: string;
  channel: number;
  x: number;
  y: number;
}

export type Operation = 'add' | 'sub' | 'mul' | 'div' | 'max' | 'sqrt' | 'exp' | 'pick' | 'held';

export type Term = { id: number; learns: boolean } & (
  | { kind: 'constant'; value: number }
  | { kind: 'weight'; index: number }
  | { kind: 'read'; place: Place }
  | { kind: Operation; of: Term[] }
);
export type Value = Term | number;

type Fields<Each> = Each extends Term ? Omit<Each, 'id'> : never;

/** Equal terms are one, so a formula may be written with no thought for what it repeats. */
const known = new Map<string, Term>();

function term(key: string, fields: Fields<Term>): Term {
  if (!known.has(key)) known.set(key, { id: known.size, ...fields });
  return known.get(key)!;
}

export const termOf = (value: Value) => (typeof value === 'number' ? term(`${value}`, { kind: 'constant', value, learns: false }) : value);

function apply(kind: Operation, ...values: Value[]): Term {
  const of = values.map(termOf);
  return term(`${kind} ${of.map(({ id }) => id).join()}`, { kind, of, learns: kind !== 'held' && of.some(({ learns }) => learns) });
}

export const weight = (index: number) => term(`weight ${index}`, { kind: 'weight', index, learns: true });
/** `learns` says whether the buffer depends on any weight. */
export const read = (place: Place, learns: boolean) => term(JSON.stringify([place, learns]), { kind: 'read', place, learns });

export const add = (...values: Value[]) => values.reduce((a, b) => (a === 0 ? b : b === 0 ? a : apply('add', a, b)), 0);
export const mul = (...values: Value[]) => values.reduce((a, b) => (a === 1 ? b : b === 1 ? a : apply('mul', a, b)), 1);
export const sub = (a: Value, b: Value) => apply('sub', a, b);
export const div = (a: Value, b: Value) => apply('div', a, b);
/** `a` times `b`, plus `c`. */
export const madd = (a: Value, b: Value, c: Value) => add(mul(a, b), c);
export const max = (a: Value, b: Value) => apply('max', a, b);
export const min = (a: Value, b: Value) => pick(sub(a, b), b, a);
/** Its slope stays finite at zero. */
export const sqrt = (a: Value) => apply('sqrt', add(a, 1e-30));
export const exp = (a: Value) => apply('exp', a);
/** `a` where `sign` is above zero, and elsewhere `b`. */
export const pick = (sign: Value, a: Value, b: Value) => apply('pick', sign, a, b);
/** The same value, through which no gradient goes. */
export const held = (a: Value) => apply('held', a);
export const dot = (a: Value[], b: Value[], start: Value = 0) => a.reduce((sum, value, i) => madd(value, b[i], sum), start);

/** All that `values` are made from, each after its own parts. */
export function termsOf(values: Value[]): Term[] {
  const found = new Set<Term>();
  const visit = (each: Term) => {
    if (found.has(each)) return;
    if ('of' in each) each.of.forEach(visit);
    found.add(each);
  };
  values.map(termOf).forEach(visit);
  return [...found].sort((a, b) => a.id - b.id);
}

/** For each of a term's parts, two factors whose product is the gradient by it. `by` is the gradient by the term. */
function factorsOf(result: Term & { of: Term[]; kind: Operation }, by: Value): [Value, Value][] {
  const [a, b] = result.of;
  switch (result.kind) {
    case 'add': return [[by, 1], [by, 1]];
    case 'sub': return [[by, 1], [by, -1]];
    case 'mul': return [[by, b], [by, a]];
    case 'div': return [[div(by, b), 1], [div(by, b), mul(result, -1)]];
    case 'max': return [[pick(sub(a, b), by, 0), 1], [pick(sub(a, b), 0, by), 1]];
    case 'sqrt': return [[div(by, result), 0.5]];
    case 'exp': return [[by, result]];
    case 'pick': return [[0, 1], [pick(a, by, 0), 1], [pick(a, 0, by), 1]];
    case 'held': return [];
  }
}

/** The gradient by each weight and read that `results` learn from, given that by each result. */
export function differentiate(results: Value[], byResults: Value[]): [Term, Value][] {
  const gradients = new Map<Term, Value>();
  const addTo = (part: Term, [a, b]: [Value, Value]) => part.learns && gradients.set(part, madd(a, b, gradients.get(part) ?? 0));
  results.forEach((result, i) => addTo(termOf(result), [byResults[i], 1]));
  for (const each of termsOf(results).reverse()) {
    const by = gradients.get(each);
    if (!by || !('of' in each)) continue;
    const factors = factorsOf(each, by);
    each.of.forEach((part, i) => addTo(part, factors[i]));
  }
  return [...gradients].filter(([each]) => !('of' in each));
}
