#include "./denoiseState.glsl"
#include "./halves.glsl"

// The filtered picture, from the last step's state.

uniform usampler2D source;
uniform bool hasNoisyCoverage;

// The guides round openness to 16 levels, so from this many samples on, the samples know an outline better.
const float EVEN_OUTLINE_SAMPLES = 32.0;
// Where openness varies less than this about a pixel, there is no outline.
const float OUTLINE_VARIANCE = 0.003;

// From 1 to 0 as the samples grow, and a half at `evenSamples`.
float fadeAt(ivec2 pixel, float evenSamples) {
  return 1.0 / (1.0 + square(samplesAt(pixel) / evenSamples));
}

// With the albedo put back.
vec4 filteredAt(ivec2 pixel, uvec4 guide) {
  vec4 light = unpackHalves(texelFetch(source, pixel, 0).xy);
  return vec4(light.rgb * divisorOf(guide), hasNoisyCoverage ? 1.0 - light.a : estimateAt(pixel).a);
}

// At an outline, the guides know better how much of a pixel is open, but not what shadow lies there. A line fitted to its neighbours tells that.
vec4 resultAt(ivec2 pixel, uvec4 guide) {
  vec4 result = filteredAt(pixel, guide);
  float openness = guideOpenness(guide);
  if (openness == 0.0 || openness == 1.0) return result;
  vec4 means = vec4(0.0);
  for (int i = 0; i < 9; i++) {
    ivec2 at = aroundPixel(guides, pixel, i);
    uvec4 other = texelFetch(guides, at, 0);
    vec2 value = vec2(guideOpenness(other), filteredAt(at, other).a);
    means += vec4(value, value.x * value) / 9.0;
  }
  vec2 moments = means.zw - means.x * means.xy;
  float variance = max(moments.x, 0.0), fitted = clamp(means.y + (openness - means.x) * moments.y / max(variance, 1e-4), 0.0, 1.0);
  result.a = mix(result.a, fitted, fadeAt(pixel, EVEN_OUTLINE_SAMPLES) * variance / (variance + OUTLINE_VARIANCE));
  return result;
}
