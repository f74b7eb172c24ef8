#include "./denoiseState.glsl"
#include "./halves.glsl"

// How much the filtered picture counts against the raw one. The guides stop early, so the samples overtake them where they are least exact.

// At this many samples the two count alike: anywhere, in a glint, and for the coverage at an outline, which the guides round to 16 levels.
const float EVEN_SAMPLES = 1024.0, EVEN_GLINT_SAMPLES = 256.0, EVEN_OUTLINE_SAMPLES = 32.0;
// The guides' aliasing counts from this many samples on. For each sample more, it is this share of the albedo's variance about a pixel.
const float FIRST_ALIASED = 32.0, ALIASING = 2.5e-5;

float trustAt(float samples, float evenSamples) {
  return 1.0 / (1.0 + square(samples / evenSamples));
}

// The aliasing that the albedo would print at an edge, over the noise of the colour there.
float aliasingAt(ivec2 pixel, uvec4 guide, float samples) {
  if (samples <= FIRST_ALIASED) return 0.0;
  vec2 albedo = vec2(0.0), light = vec2(TINY);
  for (int i = 0; i < 9; i++) {
    float ratio = average(guideAlbedo(texelFetch(guides, aroundPixel(pixel, i), 0))) / average(guideAlbedo(guide));
    albedo += vec2(ratio, ratio * ratio) / 9.0;
  }
  float variance = albedo.y - square(albedo.x);
  if (variance < 0.003) return 0.0;
  for (int i = 0; i < 9; i++) light += vec2(lengthSquared(estimateAt(aroundPixel(pixel, i)).rgb), lengthSquared(deviationAt(aroundPixel(pixel, i)).rgb));
  return ALIASING * (samples - FIRST_ALIASED) * variance * min(light.x / light.y, 1e9);
}

// For the colour, and for alpha.
vec4 filterTrust(ivec2 pixel, uvec4 guide, float samples) {
  float glint = smoothstep(0.5, 0.7, guideMirrored(guide));
  float colorTrust = trustAt(glint * samples, EVEN_GLINT_SAMPLES) / (1.0 + aliasingAt(pixel, guide, samples));
  return trustAt(samples, EVEN_SAMPLES) * vec4(vec3(colorTrust), 1.0);
}
