#include "./denoiseState.glsl"
#include "./halves.glsl"

// How much the filtered picture counts against the raw one. The guides stop early, so the samples overtake them where they are least exact.

// At this many samples the two count alike: anywhere, in a glint, and for the coverage at an outline, which the guides round to 16 levels.
const float EVEN_SAMPLES = 1024.0, EVEN_GLINT_SAMPLES = 256.0, EVEN_OUTLINE_SAMPLES = 32.0;
// The guides' aliasing counts from this many samples on. For each sample more, it is this share of their variance about a pixel.
const float FIRST_ALIASED = 32.0, ALIASING = 2.5e-5;
// Where the guides vary less than this about a pixel, there is no edge.
const float EDGE_VARIANCE = 0.003;

float trustAt(float samples, float evenSamples) {
  return 1.0 / (1.0 + square(samples / evenSamples));
}

// The aliasing that the guides would print at an edge, over the noise there: in the colour, and in alpha.
// `variance` is that of the albedo, over the pixel's own, and of the openness, among the nine pixels about it.
vec2 aliasingAt(ivec2 pixel, vec2 variance, float samples) {
  if (samples <= FIRST_ALIASED || variance.x + variance.y < EDGE_VARIANCE) return vec2(0.0);
  vec2 light = vec2(TINY, 9.0), noise = vec2(TINY);
  for (int i = 0; i < 9; i++) {
    ivec2 at = aroundPixel(guides, pixel, i);
    vec4 deviation = deviationAt(at);
    light.x += lengthSquared(estimateAt(at).rgb);
    noise += vec2(lengthSquared(deviation.rgb), square(deviation.a));
  }
  return ALIASING * (samples - FIRST_ALIASED) * variance * min(light / noise, 1e9);
}

vec4 filterTrust(ivec2 pixel, uvec4 guide, vec2 variance, float samples) {
  vec2 trust = trustAt(samples, EVEN_SAMPLES) / (1.0 + aliasingAt(pixel, variance, samples));
  trust.x *= trustAt(smoothstep(0.5, 0.7, guideMirrored(guide)) * samples, EVEN_GLINT_SAMPLES);
  return trust.xxxy;
}
