// Installs Firefox, WebKitGTK and a virtual display where any is missing.
import { installFromDebian, LLVMPIPE, succeeds } from './debian.mjs';
import { DESKTOP_BROWSERS } from './desktopBrowsers.mjs';

const packages = [...Object.values(DESKTOP_BROWSERS).map((browser) => browser.packages), 'xvfb xauth libgl1', LLVMPIPE].join(' ');

if (!succeeds(`dpkg --status ${packages}`, 'ignore') && !installFromDebian(packages)) throw new Error(`These tests need Debian, with ${packages}.`);
