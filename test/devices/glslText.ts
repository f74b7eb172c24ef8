// Reads a shader's text as a compiler would, without one.

function holds(condition: string, defined: Set<string>): boolean {
  const sum = condition.replace(/defined\((\w+)\)/g, (_, name) => String(Number(defined.has(name))));
  if (!/^[01()&|! ]+$/.test(sum)) throw new Error(`Cannot read the condition "${condition}".`);
  return Boolean(new Function(`return ${sum}`)());
}

/** The lines that are compiled, without directives. A macro with arguments stays, as if it were a function. */
export function preprocess(text: string): string {
  const defined = new Set<string>();
  const open: { live: boolean; taken: boolean }[] = [];
  const kept: string[] = [];
  for (const line of text.replace(/\/\/.*/g, '').split('\n')) {
    const [, word, rest = ''] = /^\s*#(\w+) ?(.*)/.exec(line.replace(/#ifdef (\w+)/, '#if defined($1)').replace(/#ifndef (\w+)/, '#if !defined($1)')) ?? [];
    if (word === 'if') open.push({ live: false, taken: false });
    if (word === 'if' || word === 'elif' || word === 'else') {
      const block = open.at(-1)!;
      block.live = !block.taken && (word === 'else' || holds(rest, defined));
      block.taken ||= block.live;
    } else if (word === 'endif') {
      open.pop();
    } else if (open.every(({ live }) => live)) {
      if (word === 'define') defined.add(/\w+/.exec(rest)![0]);
      kept.push(word === 'define' ? rest.replace(/^(\w+\(.*?\)) (.*)|.*/, (_, head, body) => (head ? `macro ${head} { ${body} }` : '')) : word ? '' : line);
    }
  }
  return kept.join('\n');
}

export interface Routine {
  name: string;
  parameters: string;
  body: string;
}

export function routinesOf(text: string): Routine[] {
  return [...text.matchAll(/^\w+ (\w+)\(([^)]*)\)\s*\{/gm)].map(({ 0: head, 1: name, 2: parameters, index }) => {
    const start = index + head.length;
    let end = start;
    for (let depth = 1; depth > 0; end++) depth += text[end] === '{' ? 1 : text[end] === '}' ? -1 : 0;
    return { name, parameters, body: text.slice(start, end - 1) };
  });
}

/** How many copies of each routine a compiler that inlines every call makes, and the tokens of them all. Overloads count as the first. */
export function inline(routines: Routine[]): { copies: Record<string, number>; tokens: number } {
  const bodies = new Map(routines.toReversed().map(({ name, body }) => [name, body]));
  const copies: Record<string, number> = {};
  let tokens = 0;
  const visit = (name: string) => {
    const body = bodies.get(name)!;
    copies[name] = (copies[name] ?? 0) + 1;
    tokens += body.match(/[\w.]+|\S/g)?.length ?? 0;
    for (const [, called] of body.matchAll(/(\w+)\(/g)) if (bodies.has(called) && called !== name) visit(called);
  };
  visit('main');
  return { copies, tokens };
}
