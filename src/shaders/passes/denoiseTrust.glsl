#include "./denoiseState.glsl"
#include "./halves.glsl"

// How much the filtered picture counts against the raw one. The guides stop early, so the samples overtake them where they are least exact.

// At this many samples the two count alike: anywhere; in a glint, or a pixel that no light has reached;
// and for the coverage at an outline, which the guides round to 16 levels.
const float EVEN_SAMPLES = 1024.0, EVEN_SPARSE_SAMPLES = 128.0, EVEN_OUTLINE_SAMPLES = 32.0;
// The guides' aliasing counts from this many samples on. For each sample more, it is this share of their variance about a pixel.
const float FIRST_ALIASED = 32.0, ALIASING = 2.5e-5;
// From this many samples on, what the filter wipes off a fine relief counts too, up to this share of the light's square.
const float FIRST_RELIEF = 16.0, RELIEF_LOSS = 8e-4;
// Where the guides vary less than this about a pixel, there is no edge.
const float EDGE_VARIANCE = 0.003;

float trustAt(float samples, float evenSamples) {
  return 1.0 / (1.0 + square(samples / evenSamples));
}

// The square of the error that filtering would add, over that of the noise: in the colour, and in alpha. `bias` is the first, for a light of 1.
vec2 biasOverNoise(ivec2 pixel, vec2 bias) {
  if (bias == vec2(0.0)) return bias;
  vec2 light = vec2(TINY, 9.0), noise = vec2(TINY);
  for (int i = 0; i < 9; i++) {
    ivec2 at = aroundPixel(guides, pixel, i);
    vec4 deviation = deviationAt(at);
    light.x += lengthSquared(estimateAt(at).rgb);
    noise += vec2(lengthSquared(deviation.rgb), square(deviation.a));
  }
  return bias * min(light / noise, 1e9);
}

// `variance` is that of the albedo, over the pixel's own, and of the openness, among the nine pixels about it.
// `bump` is the mean of their normals less its own, which on a smooth curve is no more than their rounding.
vec4 filterTrust(ivec2 pixel, uvec4 guide, vec2 variance, vec3 bump, float samples) {
  vec2 bias = ALIASING * max(samples - FIRST_ALIASED, 0.0) * step(EDGE_VARIANCE, variance.x + variance.y) * variance;
  bias.x += RELIEF_LOSS * max(1.0 - FIRST_RELIEF / samples, 0.0) * smoothstep(1e-5, 2e-4, lengthSquared(bump));
  vec2 trust = trustAt(samples, EVEN_SAMPLES) / (1.0 + biasOverNoise(pixel, bias));
  float sparse = estimateAt(pixel).rgb == vec3(0.0) ? 1.0 : smoothstep(0.5, 0.7, guideMirrored(guide));
  trust.x *= trustAt(sparse * samples, EVEN_SPARSE_SAMPLES);
  return trust.xxxy;
}
