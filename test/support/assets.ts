import { it } from 'vitest';
import { hasAssets } from '../../bench/assets';

export { assetUrl, hasAssets, loadEnvironment, loadModel } from '../../bench/assets';

/** `it`, skipped where RPT_ASSETS is unset: the real models are not part of the repository. */
export const itWithAssets = it.skipIf(!hasAssets);
