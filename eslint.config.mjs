import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The folders of src/, lowest level first. A folder imports only from lower levels. */
const LEVELS = [['state', 'layout', 'objects'], ['shaders', 'scene'], ['gpu'], ['tracer'], ['react'], ['viewer']];
const REACT_LEVEL = LEVELS.findIndex((folders) => folders.includes('react'));

const NO_REACT = { regex: '^(react|react-dom|@react-three/[^/]+)(/|$)', message: 'The engine must work without React.' };

function levelRule(files, level, own) {
  const barred = [...LEVELS.slice(level).flat().filter((folder) => folder !== own), 'index', 'core'];
  const upward = {
    regex: `^((\\.\\./)+${own ? '' : '|\\./'})(${barred.join('|')})(/|$)|^react-path-traced(/|$)`,
    message: `Only these folders are below this one: ${LEVELS.slice(0, level).flat().join(', ') || 'none'}.`,
  };
  return { files: [files], rules: { 'no-restricted-imports': ['error', { patterns: level < REACT_LEVEL || !own ? [upward, NO_REACT] : [upward] }] } };
}

export default defineConfig(
  globalIgnores(['**/dist', '**/.next', '**/next-env.d.ts', 'storybook-static', '.scratch']),
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }] } },
  { files: ['**/*.mjs'], languageOptions: { globals: globals.node } },
  { files: ['**/*.tsx', 'src/{react,viewer}/**/*.ts', 'stories/**/*.ts'], extends: [reactHooks.configs.flat.recommended] },
  LEVELS.flatMap((folders, level) => folders.map((folder) => levelRule(`src/${folder}/**/*.ts?(x)`, level, folder))),
  levelRule('src/core.ts', REACT_LEVEL),
);
