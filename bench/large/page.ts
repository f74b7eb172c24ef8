import { PathTracer } from 'react-path-traced/core';
import { WebGLRenderer } from 'three';
import { largeScene } from './scenes';
import { watchGl } from './watch';

const EDITS_EACH = 9;
const STILL_FRAMES = 60;

const nextFrame = () => new Promise(requestAnimationFrame);

/** The runner finds these marks in Chromium's trace, which has the thread's CPU time for each. */
function marked(name: string, work: () => unknown): void {
  performance.mark(`start ${name}`);
  work();
  performance.mark(`end ${name}`);
}

/** Loads a scene in a frame loop, then edits it. The raster preview is three's work, and is not drawn. */
export async function measure(name: string) {
  const { scene, camera, small, light, large, items } = largeScene(name);
  const renderer = new WebGLRenderer();
  renderer.setSize(64, 64);
  const seen = watchGl(renderer);
  const tracer = new PathTracer(renderer, { samples: 1, denoise: false });
  const frame = async (label: string) => {
    await nextFrame();
    marked(label, () => tracer.advance(scene, camera));
    if (tracer.error) throw tracer.error;
  };
  await nextFrame();
  const start = performance.now();
  do await frame('load');
  while (!tracer.isSettled);
  const seconds = (performance.now() - start) / 1000;

  let variant = large.material.clone();
  variant.color.set('navy');
  const edits: Record<string, () => unknown> = {
    'still': () => {},
    'colour': () => [large.material.color, large.material.emissive].forEach((color) => color.multiplyScalar(0.9)),
    'light': () => (light.intensity += 0.1),
    'variant': () => ([large.material, variant] = [variant, large.material]),
    'move small': () => (small.position.x += 0.1),
    'hide small': () => (small.visible = !small.visible),
    'move first': () => (large.position.x += 0.01),
  };
  const linksBefore = seen.links;
  for (const [label, edit] of Object.entries(edits)) {
    for (let i = 0; i < (label === 'still' ? STILL_FRAMES : EDITS_EACH); i++) {
      edit();
      await frame(label);
      while (!tracer.isSettled) await frame('later');
    }
  }
  tracer.dispose();
  return { seconds, bytesEach: seen.heapBytes / items, compiles: seen.links - linksBefore, edits: Object.keys(edits) };
}
