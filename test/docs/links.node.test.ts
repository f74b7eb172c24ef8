import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../../tools/vite.mjs';
import { type Page, PAGES, tokensOf } from './pages';

/** As GitHub names them: without punctuation, and numbered from the second of a name. */
function anchorsOf(page: Page): string[] {
  const slugs = tokensOf(page, 'heading').map(({ text }) => text.toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, '').replaceAll(' ', '-'));
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

function resolves(href: string, from: Page): boolean {
  if (URL.canParse(href)) return true;
  const [path, anchor] = href.split('#').map(decodeURIComponent);
  const name = posix.join(posix.dirname(from.name), path);
  const page = path ? PAGES.find((each) => each.name === name) : from;
  return page ? !anchor || anchorsOf(page).includes(anchor) : existsSync(join(ROOT, name));
}

function brokenLinksIn(page: Page): string[] {
  const links = [...tokensOf(page, 'link'), ...tokensOf(page, 'image')];
  return links.filter(({ href }) => !resolves(href, page)).map(({ href, line }) => `${page.name}:${line}: ${href}`);
}

describe('the links in the docs', () => {
  it.each(PAGES)('resolve in $name', (page) => {
    expect(brokenLinksIn(page)).toEqual([]);
  });

  it('report a missing file, heading or picture, by page and line', () => {
    const text = [
      '# `<Twice>`',
      '# Twice',
      '[a](#twice) [b](#twice-1) [c](../README.md#limits) [d](../src) [e](https://example.com/#f)',
      '',
      '| [g](#twice-2) | [h](gone.md) |',
      '|---|---|',
      '| [i](api.md#gone) | ![j](gone.webp) |',
    ].join('\n');
    expect(brokenLinksIn({ name: 'docs/wrong.md', text })).toEqual([
      'docs/wrong.md:5: #twice-2',
      'docs/wrong.md:5: gone.md',
      'docs/wrong.md:7: api.md#gone',
      'docs/wrong.md:7: gone.webp',
    ]);
  });
});
