// The scenes that each part of the denoiser is trained on, as arguments for a function of page.ts.

/** The index and kind of each scene from `first` on. Each run is where it ends, and then the kinds that take turns in it. */
const scenesOf = (first, runs) => Array.from({ length: runs.at(-1)[0] - first }, (_, i) => {
  const index = first + i;
  const [, ...kinds] = runs.find(([end]) => index < end);
  return [index, kinds[index % kinds.length]];
});

/** The side, the counts of samples, and those of the truth. */
function sizesFor(index, kind) {
  const pair = index >> 1;
  // These are small and run long, to teach when to leave a picture alone.
  if (index < 120 && pair % 6 === 5) return [40, [16, 128, 512], 768];
  const [size, truth] = { trinkets: [72, 256], glassware: [72, 256], sparkle: [72, 384], panel: [40, 768], shadedPanel: [40, 768] }[kind] ?? [72, 160];
  return [size, [1, [2, 8, 32][pair % 3], 4, 16, 64].sort((a, b) => a - b), truth];
}

/** Caught shadows have a run of their own, since every product page has them. */
export const STEP_SCENES = scenesOf(0, [
  [72, 'plain', 'rich'], [101, 'glints'], [120, 'shadows'], [156, 'trinkets', 'trinkets', 'glassware'], [172, 'sparkle'], [220, 'panel'],
  [268, 'trinkets', 'shadedPanel'],
]).map((scene) => [...scene, ...sizesFor(...scene)]);

/** None is among the steps', where the filter does better than elsewhere. The second run has the kinds that it harms most often. */
export const FINISH_SCENES = scenesOf(1008, [
  [1224, 'plain', 'rich', 'glints', 'shadows', 'trinkets', 'glassware', 'sparkle', 'panel', 'shadedPanel'],
  [1452, 'shadedPanel', 'panel', 'shadows', 'glints', 'shadedPanel', 'sparkle'],
  [1572, 'faintPanel', 'sheets'],
]).map((scene) => [...scene, 32, [8, 16, 32, 64, 128, 256, 512, 1024]]);
