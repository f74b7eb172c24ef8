import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright';

const BROWSER_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const MESA_EGL_VENDOR = '/usr/share/glvnd/egl_vendor.d/50_mesa.json';

const OFFLINE = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--no-first-run'];
const EGL = ['--use-gl=angle', '--use-angle=gl-egl', '--ignore-gpu-blocklist'];

/** How Chromium is told to use each WebGL2 back end, and how its device name shows that it did. */
const BACKENDS = {
  swiftshader: {
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
    device: /swiftshader/i,
  },
  llvmpipe: {
    args: EGL,
    // Named outright, so that a machine with a GPU still gets Mesa's software renderer.
    env: { EGL_PLATFORM: 'surfaceless', LIBGL_ALWAYS_SOFTWARE: 'true', __EGL_VENDOR_LIBRARY_FILENAMES: MESA_EGL_VENDOR },
    device: /llvmpipe/i,
  },
  gpu: {
    args: ['--enable-gpu', ...(process.platform === 'linux' ? EGL : ['--ignore-gpu-blocklist'])],
    device: /^(?!.*(swiftshader|llvmpipe))/i,
  },
};

/** CHROME_BIN, else a Chromium on PATH, else Playwright's own if it has been downloaded. */
export function findBrowser() {
  const { CHROME_BIN, PATH = '' } = process.env;
  if (CHROME_BIN && !existsSync(CHROME_BIN)) throw new Error(`CHROME_BIN is ${CHROME_BIN}, which does not exist.`);
  const onPath = BROWSER_NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return CHROME_BIN || [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

export const hasMesa = () => existsSync(MESA_EGL_VENDOR);

/** `wanted`, else RPT_BACKEND, else the faster of the software back ends that this machine has. */
export function pickBackend(wanted = process.env.RPT_BACKEND) {
  const backend = wanted || (hasMesa() ? 'llvmpipe' : 'swiftshader');
  if (!Object.hasOwn(BACKENDS, backend)) throw new Error(`The back end must be one of ${Object.keys(BACKENDS).join(', ')}, but is '${backend}'.`);
  return backend;
}

/** Chromium changes back end in silence when the one asked for fails. */
export const isDeviceOf = (backend, device) => BACKENDS[backend].device.test(device);

/** Playwright's launch options. `coldShaders` turns off the shader caches of Chromium and of the drivers. */
export function launchOptions({ backend = pickBackend(), coldShaders = false } = {}) {
  const { args, env } = BACKENDS[backend];
  return {
    executablePath: findBrowser(),
    headless: true,
    // A software renderer can compile for longer than the watchdog allows.
    args: [...OFFLINE, '--disable-gpu-watchdog', ...args, ...(coldShaders ? ['--disable-gpu-shader-disk-cache', '--disable-gpu-program-cache'] : [])],
    env: { ...process.env, ...env, ...(coldShaders && { MESA_SHADER_CACHE_DISABLE: 'true', __GL_SHADER_DISK_CACHE: '0' }) },
  };
}

export const launchBrowser = (options) => chromium.launch(launchOptions(options));
