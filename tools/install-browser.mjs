// Installs a browser where there is none: Debian's where apt can be used, else Playwright's own.
import { findBrowser } from './browser.mjs';
import { installFromDebian, LLVMPIPE, succeeds } from './debian.mjs';

if (!findBrowser()) {
  console.log('No Chromium found. Installing one.');
  if (!installFromDebian(`chromium ${LLVMPIPE}`)) succeeds('npx playwright install --no-shell chromium');
  if (!findBrowser()) throw new Error('Could not install a browser. Install Chrome or Chromium, and set CHROME_BIN to its path.');
}
