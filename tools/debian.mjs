import { spawnSync } from 'node:child_process';

/** Mesa's software renderer, which is much faster than the SwiftShader inside Chromium. */
export const LLVMPIPE = 'libegl1 libegl-mesa0 libgl1-mesa-dri';

export const succeeds = (command, stdio = 'inherit') => spawnSync(command, { shell: true, stdio }).status === 0;

/** Returns whether it could. Debian only: Ubuntu's browser packages are stubs for snaps. */
export function installFromDebian(packages) {
  const sudo = process.getuid?.() === 0 ? '' : 'sudo -n';
  const apt = `${sudo} env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  if (!succeeds(`grep -qx ID=debian /etc/os-release && ${apt} --version`, 'ignore')) return false;
  // An update fails if any one source does, and the install may still work.
  return succeeds(`${apt} update; ${apt} install -y --no-install-recommends ${packages}`);
}
