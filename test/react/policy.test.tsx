import suzi from '@pmndrs/assets/models/suzi.glb';
import { Model } from 'react-path-traced';
import { expect, it } from 'vitest';
import { ktx2ModelUrl, modelUrl } from './files';
import { mountViewer } from './page';

const SCRIPTS = "worker-src blob:; script-src 'self' 'unsafe-inline'";

// A page can only tighten its policy, so the order matters.
it.each([
  [`${SCRIPTS} 'wasm-unsafe-eval'`, /KTX2 .* 'unsafe-eval'/, ktx2ModelUrl([0, 0, 0], true)],
  [SCRIPTS, /Draco .* 'wasm-unsafe-eval'/, suzi],
  [SCRIPTS, /WebAssembly/, modelUrl([1, 0, 0], { meshopt: true })],
  ["worker-src 'none'", /Draco .* blob: in worker-src/, suzi],
])('under "%s", a load fails with %s', async (content, message, src) => {
  document.head.append(Object.assign(document.createElement('meta'), { httpEquiv: 'Content-Security-Policy', content }));
  const viewer = mountViewer({ children: <Model src={src} /> });
  await expect(viewer.handle.whenComplete()).rejects.toThrow(message);
  expect(viewer.onError).toHaveBeenCalledOnce();
});
