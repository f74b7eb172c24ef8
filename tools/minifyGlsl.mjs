const NAME = /\b[A-Za-z_]\w*/g;
const TYPE = String.raw`\b(?:void|bool|u?int|float|[biu]?vec[234]|mat[234]|u?sampler\w+)`;
const DECLARED = new RegExp(String.raw`${TYPE}\s+([a-z][A-Za-z\d]+)\b(\s*\()?`, 'g');
const INTERFACE = /^(?:layout.*?\)\s*)?(?:flat\s+)?(?:uniform|in|out)\s.*/gm;
const SWIZZLE = /^([xyzw]+|[rgba]+|[stpq]+)$/;
const DIRECTIVE = /^[ \t]*(#(?:.*\\\n)*.*)$/gm;
/** From a function's parameters to its end, which is on the line that opens it or at the start of a later one. */
const FUNCTION = /(?<=^\w+ \w+)\([^;{]*\{(?:.*\}$|[^]*?^\})/gm;

const LOWER = [...'abcdefghijklmnopqrstuvwxyz'];
const UPPER = LOWER.map((letter) => letter.toUpperCase());
const pairs = (firsts, seconds) => firsts.flatMap((first) => seconds.map((second) => first + second));

// No keyword or built-in function has one of these forms.
const LOCAL_NAMES = [...LOWER, ...UPPER, ...pairs(LOWER, UPPER)];
const GLOBAL_NAMES = pairs(UPPER, [...LOWER, ...'0123456789']);

/** Names that text from outside the `.glsl` files uses: the entry point, and those in the macros of layout/defineRecord.ts. */
const SHARED = /^(main|fetchTexel|\w+Texel\d+)$/;

const namesIn = (text) => text.match(NAME) ?? [];

/** The functions and variables that only `text` itself refers to. */
function privateNames(text) {
  const declarations = [...text.matchAll(DECLARED)];
  const functions = new Set(declarations.filter((match) => match[2]).map((match) => match[1]));
  // A variable may share its name with a built-in function, such as `distance`.
  const builtIn = [...text.matchAll(/\b(\w+)\s*\(/g)].map((match) => match[1]).filter((name) => !functions.has(name));
  const kept = new Set([...builtIn, ...namesIn((text.match(INTERFACE) ?? []).join())]);
  return new Set(declarations.map((match) => match[1]).filter((name) => !kept.has(name) && !SWIZZLE.test(name) && !SHARED.test(name)));
}

/** A space stays between two words, and between two signs that would join into another operator. */
const squeeze = (code) => code.trim().replace(/\s+/g, ' ').replace(/(?<=(.)) (?=(.))/g, (space, before, after) => (/\w\w|\+\+|--/.test(before + after) ? space : ''));

/** Gives each of `names` the first of `shortNames` that is still free. Returns a function that does so in any text. */
function renamer(names, shortNames, taken) {
  const free = shortNames.filter((name) => !taken.includes(name));
  const renamed = new Map([...new Set(names)].map((name, index) => [name, free[index] ?? name]));
  return (text) => text.replace(NAME, (name) => renamed.get(name) ?? name);
}

/**
 * Takes every source, indented and without comments, and returns a function that minifies any one of them.
 * A name that occurs outside functions gets one new name everywhere. The rest start again in each function, which compresses well.
 */
export function glslMinifier(sources) {
  const text = sources.join('\n');
  const own = privateNames(text);
  const outer = new Set(namesIn([text.replace(FUNCTION, ';'), ...(text.match(DIRECTIVE) ?? [])].join('\n')));
  const renameGlobals = renamer([...outer].filter((name) => own.has(name)), GLOBAL_NAMES, namesIn(text));
  const renameLocals = (code) => renamer(namesIn(code).filter((name) => own.has(name) && !outer.has(name)), LOCAL_NAMES, [...namesIn(code), ...outer])(code);

  return (source) =>
    renameGlobals(source.replace(FUNCTION, renameLocals))
      // A directive needs a line of its own, and its spaces can matter.
      .split(DIRECTIVE)
      .map((part) => (part.startsWith('#') ? part : squeeze(part).replace(/\b(\d+)\.0\b/g, '$1.').replace(/\b0\.(?=\d)/g, '.')))
      .filter(Boolean)
      .join('\n');
}
