import { describe, expect, it, onTestFinished } from 'vitest';
import { converge } from '../../bench/contenders/ours';
import { bias } from '../../bench/measures';
import { loadReference, referenceUrl } from '../../bench/references';
import { createStage } from '../../bench/stage';
import { SCENES, TARGETS } from '../../bench/yardstick.mjs';
import { hasAssets } from '../support/assets';

// Only block means are compared, so what counts is the samples in a block, not the pixels.
const SIZE = 64;
const SAMPLES = 1024;

/** Noise adds to the measure. Small bright emitters need more samples to get it out of the way, and a scene that light paths carry needs fewer. */
const OWN_SAMPLES: Record<string, number> = { 'many-lights': 4096, spotlight: 768 };

describe('beside Blender Cycles', () => {
  for (const { name, needsAssets } of SCENES.filter((scene) => scene.hasReference)) {
    const url = referenceUrl(name);

    it.skipIf(needsAssets && !(hasAssets && url))(`${name} has a bias of at most 1%`, { timeout: 600_000 }, async () => {
      const stage = await createStage(name, SIZE);
      onTestFinished(() => stage.renderer.forceContextLoss());
      const picture = await converge(stage, OWN_SAMPLES[name] ?? SAMPLES);
      expect(bias(picture, await loadReference(url!))).toBeLessThanOrEqual(TARGETS.bias);
    });
  }
});
