import { expect } from 'vitest';
import { blockDifference, createEasel } from '../../bench/sheet/pair';
import { itWithAssets } from '../support/assets';

/** The most that any block may differ from raster, as a share of the display's range. */
const USUAL_LIMIT = 0.11;
const LIMITS: Record<string, number> = {
  // Real shadows, glow or refraction explain more.
  AttenuationTest: 0.25, EmissiveStrengthTest: 0.21, NegativeScaleTest: 0.23, OrientationTest: 0.19, TransmissionRoughnessTest: 0.19,
  // At this size raster's mipmaps bleed white into the clamped green squares.
  TextureSettingsTest: 0.32,
};

const MODELS = `AlphaBlendModeTest AnisotropyRotationTest AnisotropyStrengthTest AttenuationTest BoxInterleaved ClearCoatCarPaint ClearCoatTest
  ClearcoatWicker EmissiveStrengthTest Fox GlamVelvetSofa GlassBrokenWindow GlassVaseFlowers IridescenceSuzanne MetalRoughSpheresNoTextures
  MorphPrimitivesTest MultiUVTest NegativeScaleTest NormalTangentMirrorTest NormalTangentTest OrientationTest SimpleInstancing SpecularTest
  StanfordBunny TextureCoordinateTest TextureEncodingTest TextureSettingsTest TextureTransformMultiTest TransmissionRoughnessTest TransmissionTest
  UnlitTest VertexColorTest`.split(/\s+/);

let easel: ReturnType<typeof createEasel> | undefined;

itWithAssets.each(MODELS)('%s looks like its raster picture, with no warning', async (name) => {
  const { raster, traced, warnings } = await (await (easel ??= createEasel(64, { samples: 32, denoise: false })))(`${name}.glb`);
  expect(warnings).toEqual([]);
  const { mean, largest } = blockDifference(raster, traced);
  const limit = LIMITS[name] ?? USUAL_LIMIT;
  expect(largest).toBeLessThan(limit);
  expect(mean).toBeLessThan(limit / 4);
});
