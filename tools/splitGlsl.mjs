/** What the shape components need, with any finish and its caustics, under one area light or an environment. All else comes later. */
export const BASIC_FEATURES = [
  'QUADRICS', 'DISKS', 'PLANES', 'SPECULAR', 'ROUGH', 'GLASS', 'SOLIDS', 'LIGHTS', 'RECTANGLE_LIGHTS', 'ENVIRONMENT', 'ENVIRONMENT_LIGHT',
  'FORWARD', 'PHOTONS',
].map((feature) => `HAS_${feature}`);

const FEATURE = /\bHAS_\w+/g;
const NAME = /\b[A-Za-z_]\w*/g;
const FUNCTION = /^\w+ (\w+)\(/;
const VARIABLE = /^(?:uniform |const )?\w+ (\w+)(?: =[^;,]*)?;$/;
/** The entry point, and what the macros of layout/defineRecord.ts call. */
const ROOTS = ['main', 'fetchTexel'];

/** Whether a condition is false wherever only some of `possible` are defined. One that negates or compares never counts as false. */
function isNever(line, possible) {
  const condition = /^\s*#if (.*)/.exec(line.replace(/#ifdef (\w+)/, '#if defined($1)'))?.[1];
  let value = condition?.replace(/defined\((HAS_\w+)\)/g, (_, name) => Number(possible.has(name))).replaceAll(' ', '');
  if (!/^[01()&|]+$/.test(value ?? '')) return false;
  const reduce = (text) => Number(text.split('||').some((term) => !term.includes('0')));
  while (value.includes('(')) value = value.replace(/\(([^()]*)\)/, (_, inner) => reduce(inner));
  return reduce(value) === 0;
}

/** For each line, whether it lies in a block that is never compiled. The directives of a block with an `#else` stay. */
function deadLines(lines, possible) {
  const dead = lines.map(() => false);
  const open = [];
  lines.forEach((line, index) => {
    const word = /^\s*#(if|el|endif)/.exec(line)?.[1];
    if (word === 'if') open.push(isNever(line, possible) ? index : -1);
    else if (word && open.at(-1) >= 0) dead.fill(true, ...(word === 'el' ? [open.at(-1) + 1, index] : [open.at(-1), index + 1]));
    if (word === 'el') open[open.length - 1] = -1;
    if (word === 'endif') open.pop();
  });
  return dead;
}

/** Runs of lines: a named function or global, or one line of anything else. */
function declarationsOf(lines) {
  const found = [];
  for (let from = 0, to; from < lines.length; from = to) {
    const name = FUNCTION.exec(lines[from])?.[1];
    to = name && !/[;}]$/.test(lines[from]) ? lines.indexOf('}', from) + 1 : from + 1;
    if (to === 0) throw new Error(`The function ${name} must end with a line that holds only its closing brace.`);
    found.push({ name: name ?? VARIABLE.exec(lines[from])?.[1], from, to });
  }
  return found;
}

/**
 * Takes every source, indented and without comments. Finds the lines that no shader with only `BASIC_FEATURES` uses: the blocks of
 * other features, and whatever only those refer to. For each source, gives its lines, those marks, and the features that it lacks.
 */
function findUnused(sources) {
  const files = sources.map((source) => ({ lines: source.split('\n') }));
  const possible = new Set(BASIC_FEATURES);
  for (let known = 0; known < possible.size; ) {
    known = possible.size;
    for (const file of files) {
      file.unused = deadLines(file.lines, possible);
      file.lines.forEach((line, i) => !file.unused[i] && /^\s*#define HAS_/.test(line) && possible.add(line.match(FEATURE)[0]));
    }
  }

  const unreached = new Set(files.flatMap((file) => declarationsOf(file.lines).map((declaration) => ({ ...declaration, file }))));
  const used = new Set([undefined, ...ROOTS]);
  for (let left = Infinity; unreached.size < left; ) {
    left = unreached.size;
    for (const declaration of unreached) {
      const { name, from, to, file } = declaration;
      if (!used.has(name)) continue;
      unreached.delete(declaration);
      for (let i = from; i < to; i++) if (!file.unused[i]) for (const word of file.lines[i].match(NAME) ?? []) used.add(word);
    }
  }
  for (const { from, to, file } of unreached) file.unused.fill(true, from, to);
  return files.map((file) => ({ ...file, lacks: [...new Set(file.lines.join().match(FEATURE))].filter((name) => !possible.has(name)) }));
}

/**
 * For each of `sources`: its minified text, with an `@` for each run that basic scenes do not use; those `omitted` runs; and the
 * defines that make a shader need them.
 */
export function splitGlsl(sources, minify) {
  return findUnused(sources).map(({ lines, unused, lacks }) => {
    let isOmitting = false;
    // The minifier keeps a directive on a line of its own.
    const marked = lines.map((line, i) => (line && unused[i] !== isOmitting ? ((isOmitting = unused[i]), `#@\n${line}`) : line));
    const runs = minify(marked.join('\n')).split(/\n?#@\n?/);
    return { source: runs.map((run, i) => (i % 2 ? '@' : run)).join(''), omitted: runs.filter((_, i) => i % 2), lacks };
  });
}
