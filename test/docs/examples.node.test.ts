import { join } from 'node:path';
import ts from 'typescript';
import { normalizePath } from 'vite';
import { beforeAll, describe, expect, it } from 'vitest';
import { ROOT } from '../../tools/vite.mjs';
import { type Page, PAGES, tokensOf } from './pages';

const WRONG: Page = {
  name: 'docs/wrong.md',
  text: [
    '# Two mistakes',
    '```tsx',
    "import { Sphere } from 'react-path-traced';",
    '',
    'export const Ball = () => <Sphere diameter={2} />;',
    '```',
    '- In a list, and leaning on the block above:',
    '',
    '  ```tsx',
    '  export const Other = () => <Ball />;',
    '  ```',
  ].join('\n'),
};

/** Each block as a file that exists only in memory. `line` is that of its opening fence. */
const examples = [...PAGES, WRONG].flatMap((page) =>
  tokensOf(page, 'code').flatMap(({ lang, text, line }) => {
    const extension = /^(tsx?|typescript)\b/.exec(lang ?? '')?.[1].replace('typescript', 'ts');
    return extension ? [{ page, text, line, path: normalizePath(join(ROOT, `${page.name}.${line}.${extension}`)) }] : [];
  }),
);

function createProgram(): ts.Program {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  // As modules, blocks cannot see each other's names.
  options.moduleDetection = ts.ModuleDetectionKind.Force;
  options.paths = { 'react-path-traced': [join(ROOT, 'src/index.ts')], 'react-path-traced/core': [join(ROOT, 'src/core.ts')] };
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => examples.find((example) => example.path === path)?.text ?? ts.sys.readFile(path);
  return ts.createProgram([...fileNames.filter((name) => name.endsWith('.d.ts')), ...examples.map(({ path }) => path)], options, host);
}

let program: ts.Program;
beforeAll(() => void (program = createProgram()));

function errorsIn(page: Page): string[] {
  return examples.filter((example) => example.page === page).flatMap(({ path, line }) => {
    const file = program.getSourceFile(path)!;
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
      ({ start = 0, messageText }) => `${page.name}:${line + 1 + file.getLineAndCharacterOfPosition(start).line}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
    );
  });
}

describe('the examples in the docs', () => {
  const withExamples = PAGES.filter((page) => examples.some((example) => example.page === page));

  it('are found', () => {
    expect(withExamples.map(({ name }) => name)).toEqual(expect.arrayContaining(['README.md', 'docs/engine.md', 'docs/guides/storybook.md']));
  });

  it.each(withExamples)('type-check in $name', (page) => {
    expect(errorsIn(page)).toEqual([]);
  });

  it('report a wrong prop and a missing import, by page and line', () => {
    expect(errorsIn(WRONG)).toEqual([
      expect.stringMatching(/^docs\/wrong\.md:5: .*'diameter' does not exist/),
      "docs/wrong.md:10: Cannot find name 'Ball'.",
    ]);
  });
});
