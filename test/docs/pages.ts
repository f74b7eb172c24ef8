import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked, type Token } from 'marked';
import { normalizePath } from 'vite';
import { ROOT } from '../../tools/vite.mjs';

/** A Markdown file. Its name is its path from the repository's root. */
export interface Page {
  name: string;
  text: string;
}

const inDocs = readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.md'));

export const PAGES: Page[] = ['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md', ...inDocs.map((path) => normalizePath(join('docs', path)))].map((name) => ({
  name,
  text: readFileSync(join(ROOT, name), 'utf8'),
}));

/** Every token of one type in the page's order, however deep in lists and tables, with the line on which it starts. */
export function tokensOf<Type extends Token['type']>({ text }: Page, type: Type) {
  const found: (Extract<Token, { type: Type }> & { line: number })[] = [];
  let from = 0;
  marked.walkTokens(marked.lexer(text), (token) => {
    if (token.type !== type) return;
    // Tokens have no position. One in a list has also lost its indentation, so only its first line is sure to be in the text.
    const start = text.indexOf(token.raw.split('\n')[0], from);
    from = start + token.raw.trimEnd().length;
    found.push({ ...(token as Extract<Token, { type: Type }>), line: text.slice(0, start).split('\n').length });
  });
  return found;
}
