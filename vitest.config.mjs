import react from '@vitejs/plugin-react';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig, mergeConfig } from 'vitest/config';
import { launchOptions } from './tools/browser.mjs';
import { fromSource, withFixedDependencies, withOutsideFolders } from './tools/vite.mjs';

const NODE_TESTS = 'test/**/*.node.test.ts';

// A software renderer on a busy machine takes many seconds to compile one shader.
const TIMEOUT = 180_000;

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
];

const project = (...parts) => [fromSource(), ...parts].reduce((all, part) => mergeConfig(all, part));

export default defineConfig({
  test: {
    projects: [
      project(withOutsideFolders(), withFixedDependencies(DEPENDENCIES), {
        plugins: [react()],
        test: {
          name: 'browser',
          include: ['test/**/*.test.{ts,tsx}'],
          exclude: [NODE_TESTS],
          setupFiles: ['test/support/requireWebGL2.ts'],
          // One file already keeps every core busy drawing.
          fileParallelism: false,
          testTimeout: TIMEOUT,
          hookTimeout: TIMEOUT,
          expect: { poll: { timeout: 60_000 } },
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            connectTimeout: TIMEOUT,
            viewport: { width: 1024, height: 720 },
            provider: playwright({ launchOptions: launchOptions() }),
            instances: [{ browser: 'chromium' }],
          },
        },
      }),
      project({
        test: {
          name: 'node',
          include: [NODE_TESTS],
          fileParallelism: false,
          testTimeout: TIMEOUT,
          hookTimeout: TIMEOUT,
          // After the browser project, whose tests would lose their cores to the builds here.
          sequence: { groupOrder: 1 },
        },
      }),
    ],
  },
});
