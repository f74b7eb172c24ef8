// Turns a formula into a WebAssembly loop over pixels, four at a time.
import loadAssembler from 'wabt';
import { differentiate, type Place, read, type Term, termOf, termsOf, type Value } from './formula';
import type { Layout } from './Layout';

const assembler = await loadAssembler();

/** Where each buffer starts, in floats. The gradient by a buffer, or by `weights`, is that whose name starts with `by.`; a weight's has four lanes. */
export type Buffers = Record<string, number>;
export type Kernel = (buffers: Buffers, spacing: number) => void;

const constant = (value: number) => `(v128.const f32x4 ${`${value} `.repeat(4)})`;
const local = ({ id }: Term) => `(local.get $${id})`;

/** Two to the nearest whole power, times a series for the rest. */
function exponential(x: string): string {
  const whole = `(f32x4.nearest (f32x4.mul ${x} ${constant(Math.LOG2E)}))`;
  const rest = `(f32x4.sub ${x} (f32x4.mul ${whole} ${constant(Math.LN2)}))`;
  const series = [120, 24, 6, 2, 1, 1].map((factorial) => constant(1 / factorial)).reduce((sum, next) => `(f32x4.add (f32x4.mul ${sum} ${rest}) ${next})`);
  const exponent = `(i32x4.trunc_sat_f32x4_s (f32x4.pmax (f32x4.add ${whole} ${constant(127)}) ${constant(0)}))`;
  return `(f32x4.mul ${series} (i32x4.shl ${exponent} (i32.const 23)))`;
}

/** `writes` are pairs of a weight or a read, which names where to write, and a value. With `adds`, they add to its gradient. */
function compile(writes: [Term, Value][], adds: boolean, layout: Layout, memory: WebAssembly.Memory): Kernel {
  const names = new Set<string>();
  const start = (buffer: string) => (names.add(buffer), `(local.get $${buffer})`);
  const address = ({ buffer, channel, x, y }: Place) =>
    `offset=${4 * channel * layout.plane} (i32.add ${start(buffer)} (i32.add (local.get $at) (i32.mul (local.get $spacing) (i32.const ${4 * (y * layout.stride + x)}))))`;

  const valueOf = (term: Term): string => {
    if (term.kind === 'constant') return constant(term.value);
    if (term.kind === 'weight') return `(v128.load32_splat offset=${4 * term.index} ${start('weights')})`;
    if (term.kind === 'read') return `(v128.load ${address(term.place)})`;
    // Those are fetched at each use, which is quicker than keeping them.
    const [a, b = '', c = ''] = term.of.map((part) => (isFetched(part) ? valueOf(part) : local(part)));
    if (term.kind === 'held') return a;
    if (term.kind === 'exp') return exponential(a);
    if (term.kind === 'pick') return `(v128.bitselect ${b} ${c} (f32x4.gt ${a} ${constant(0)}))`;
    return `(f32x4.${term.kind === 'max' ? 'pmax' : term.kind} ${a} ${b})`;
  };
  const isFetched = ({ kind }: Term) => kind === 'constant' || kind === 'weight';
  const write = ([to, value]: [Term, Value]) => {
    const where = 'place' in to ? address({ ...to.place, buffer: adds ? `by.${to.place.buffer}` : to.place.buffer }) : `offset=${16 * ('index' in to ? to.index : 0)} ${start('by.weights')}`;
    return `(v128.store ${where} ${adds ? `(f32x4.add (v128.load ${where}) ${local(termOf(value))})` : local(termOf(value))})`;
  };

  const terms = termsOf(writes.map(([, value]) => value));
  const body = terms.flatMap((term) => [`(local.set $${term.id} ${valueOf(term)})`, ...writes.filter(([, value]) => termOf(value) === term).map(write)]).join('\n');
  const text = `(module (import "kernel" "memory" (memory 1))
    (func (export "row") (param $at i32) (param $end i32) (param $spacing i32) ${[...names].map((name) => `(param $${name} i32)`).join(' ')}
      ${terms.map(({ id }) => `(local $${id} v128)`).join(' ')}
      (loop ${body} (br_if 0 (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end))))))`;
  const bytes = assembler.parseWat('kernel', text).toBinary({}).buffer;
  const row = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(bytes)), { kernel: { memory } }).exports.row as (...bytes: number[]) => void;
  return (buffers, spacing) => {
    const starts = [...names].map((name) => 4 * buffers[name]);
    for (let y = 0; y < layout.size; y++) row(4 * layout.rowStart(y), 4 * (layout.rowStart(y) + layout.size), spacing, ...starts);
  };
}

const channelOf = (buffer: string, channel: number) => read({ buffer, channel, x: 0, y: 0 }, false);

/** Writes `results` to the channels of the buffer `output`. */
export const forwardKernel = (results: Value[], layout: Layout, memory: WebAssembly.Memory) =>
  compile(results.map((result, i) => [channelOf('output', i), result]), false, layout, memory);

/** Takes the gradient by `output`, and adds to that by the weights and by each buffer that learns. */
export const backwardKernel = (results: Value[], layout: Layout, memory: WebAssembly.Memory) =>
  compile(differentiate(results, results.map((_, i) => channelOf('by.output', i))), true, layout, memory);
