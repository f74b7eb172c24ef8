// Debian's Firefox and WebKitGTK for Vitest. Playwright drives only its own builds of them, and render tests need no driver.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { machine, tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineBrowserProvider } from '@vitest/browser';

const FIREFOX_PREFERENCES = {
  // Firefox bars WebGL from software renderers.
  'webgl.force-enabled': true,
  'browser.aboutwelcome.enabled': false,
  'browser.preonboarding.enabled': false,
  'termsofuse.bypassNotification': true,
  'datareporting.policy.dataSubmissionEnabled': false,
  // No name resolves, so Firefox calls none of its own services.
  'network.dns.disabled': true,
};

/** Each browser's Debian packages, its program, and its arguments for an empty `home` folder. */
export const DESKTOP_BROWSERS = {
  firefox: {
    packages: 'firefox-esr',
    program: '/usr/bin/firefox-esr',
    argumentsFor(home) {
      writeFileSync(join(home, 'user.js'), Object.entries(FIREFOX_PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`).join(''));
      return ['--no-remote', '--profile', home];
    },
  },
  webkit: {
    packages: 'webkit2gtk-driver libgles2',
    program: `/usr/lib/${machine()}-linux-gnu/webkit2gtk-4.1/MiniBrowser`,
    argumentsFor: () => ['--geometry=1200x900'],
  },
};

function open(name, url) {
  const { program, argumentsFor } = DESKTOP_BROWSERS[name];
  const home = mkdtempSync(join(tmpdir(), `${name}-`));
  const env = { ...process.env, HOME: home, TMPDIR: home, LIBGL_ALWAYS_SOFTWARE: 'true' };
  // In a group of its own, so that the display and the browser's processes end together.
  const display = spawn('xvfb-run', ['--auto-servernum', '--server-args=-screen 0 1280x1024x24', program, ...argumentsFor(home), url], { env, detached: true, stdio: 'ignore' });
  const closed = once(display, 'close');
  return async () => {
    if (display.exitCode === null) process.kill(-display.pid);
    await closed;
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  };
}

/** Opens the tests' page under a virtual display. There is no input and no DevTools protocol. */
export const desktopBrowsers = () => defineBrowserProvider({
  name: 'desktop',
  supportedBrowser: Object.keys(DESKTOP_BROWSERS),
  providerFactory({ config, browser }) {
    // Vitest asks for a resize before each file. The window is large enough already.
    browser.registerCommand('__vitest_viewport', () => {});
    let close;
    return {
      name: 'desktop',
      supportsParallelism: false,
      getCommandsContext: () => ({}),
      openPage: async (_session, url) => void (close = open(config.browser.name, url)),
      close: () => close?.(),
    };
  },
});
