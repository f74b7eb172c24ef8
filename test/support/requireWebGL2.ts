// Runs before each browser test file: a run without WebGL2 must fail, not pass on the fallback.
const gl = document.createElement('canvas').getContext('webgl2');
if (!gl) throw new Error('This browser has no WebGL2. Try RPT_BACKEND=swiftshader, which every Chromium has.');
gl.getExtension('WEBGL_lose_context')?.loseContext();

export {};
