// Installs a browser where there is none: Debian's where apt can be used, else Playwright's own.
import { spawnSync } from 'node:child_process';
import { findBrowser } from './browser.mjs';

// With Mesa's llvmpipe, which is much faster than the SwiftShader inside Chromium.
const DEBIAN_PACKAGES = 'chromium libegl1 libegl-mesa0 libgl1-mesa-dri';

const succeeds = (command, stdio = 'inherit') => spawnSync(command, { shell: true, stdio }).status === 0;

function installFromDebian() {
  const sudo = process.getuid?.() === 0 ? '' : 'sudo -n';
  const apt = `${sudo} env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  // Debian only: Ubuntu's package of that name is a stub for a snap.
  if (!succeeds(`grep -qx ID=debian /etc/os-release && ${apt} --version`, 'ignore')) return false;
  // An update fails if any one source does, and the install may still work.
  return succeeds(`${apt} update; ${apt} install -y --no-install-recommends ${DEBIAN_PACKAGES}`);
}

if (!findBrowser()) {
  console.log('No Chromium found. Installing one.');
  if (!installFromDebian()) succeeds('npx playwright install --no-shell chromium');
  if (!findBrowser()) throw new Error('Could not install a browser. Install Chrome or Chromium, and set CHROME_BIN to its path.');
}
