import react from '@vitejs/plugin-react';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig, mergeConfig } from 'vitest/config';
import { launchOptions } from './tools/browser.mjs';
import { DESKTOP_BROWSERS, desktopBrowsers } from './tools/desktopBrowsers.mjs';
import { fromSource, withFixedDependencies, withOutsideFolders } from './tools/vite.mjs';

const NODE_TESTS = 'test/**/*.node.test.ts';

/** These get a browser of their own, and take about as long as the rest. A browser compiles on one core and draws nothing meanwhile, so two finish much sooner. */
const SECOND_BROWSER_TESTS = 'test/{react,viewer,package,stories,yardstick}/**/*.test.{ts,tsx}';

/** These need no input or DevTools protocol, so Firefox and WebKitGTK can run them. */
const RENDER_TESTS = 'test/{shaders,engine,materials,geometry,devices,input,yardstick}/**/*.test.{ts,tsx}';

// A software renderer on a busy machine takes many seconds to compile one shader.
const TIMEOUT = 300_000;

/** One file at a time in each project. tools/test.mjs runs the projects side by side. */
const LANE = { fileParallelism: false, testTimeout: TIMEOUT, hookTimeout: TIMEOUT };

const DEPENDENCIES = [
  'axe-core',
  'react',
  'react/jsx-runtime',
  'react/jsx-dev-runtime',
  'react-dom',
  'react-dom/client',
  'react-dom/server',
  '@react-three/fiber',
  '@react-three/drei',
  'three',
  'three-mesh-bvh',
  'wabt',
];

const project = (...parts) => [fromSource(), ...parts].reduce((all, part) => mergeConfig(all, part));

const inBrowsers = (name, browser, test = {}) => project(withOutsideFolders(), withFixedDependencies(DEPENDENCIES), {
  plugins: [react()],
  test: {
    name,
    include: ['test/**/*.test.{ts,tsx}'],
    exclude: [NODE_TESTS],
    setupFiles: ['test/support/requireWebGL2.ts'],
    ...LANE,
    expect: { poll: { timeout: TIMEOUT / 3 } },
    browser: { enabled: true, headless: true, screenshotFailures: false, connectTimeout: TIMEOUT, viewport: { width: 1024, height: 720 }, ...browser },
    ...test,
  },
});

const inChromium = (name, files) => inBrowsers(`${name}-server`, { provider: playwright({ launchOptions: launchOptions() }), instances: [{ browser: 'chromium', name, ...files }] });

const usualProjects = () => [
  inChromium('engine', { exclude: [NODE_TESTS, SECOND_BROWSER_TESTS] }),
  inChromium('pages', { include: [SECOND_BROWSER_TESTS] }),
  project({ test: { name: 'node', include: [NODE_TESTS], globalSetup: ['test/package/packFolder.ts'], ...LANE } }),
];

const desktopProjects = () => [
  inBrowsers('desktop', {
    provider: desktopBrowsers(),
    api: { host: '127.0.0.1' },
    instances: Object.keys(DESKTOP_BROWSERS).map((name) => ({ browser: name, name })),
  }, { include: [RENDER_TESTS] }),
];

export default defineConfig(({ mode }) => ({ test: { projects: mode === 'desktop' ? desktopProjects() : usualProjects() } }));
