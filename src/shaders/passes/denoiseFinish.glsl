#include "./denoiseState.glsl"
#include "./halves.glsl"

// Puts the albedo back, and gives way to the raw estimate as samples grow.

uniform usampler2D source;
uniform bool hasNoisyCoverage;

out vec4 picture;

// At this many samples the two count alike: on most surfaces, and on one that glints.
const float EVEN_SAMPLES = 1024.0;
const float GLINTING_EVEN_SAMPLES = 48.0;

float rawShareAt(float samples, float even) {
  return 1.0 - 1.0 / (1.0 + square(samples / even));
}

// A glint is one bright pixel, as a firefly is, and the filter drops both. But glints come where a glossy surface turns within the pixel.
// Returns the share of the raw colour to keep for them.
float glintShare(uvec4 guide, vec3 raw, vec3 filtered, float samples) {
  float gloss = guideGloss(guide);
  // The guides hold the glints in mirrors and glass already.
  if (gloss < LEAST_SHARP_GLOSS || gloss == 1.0) return 0.0;
  float turn = 1.0 - lengthSquared(guideNormal(guide));
  // The fewer the samples, the more often a bright pixel is only noise.
  float standsOut = smoothstep(1.5, 3.0, average(raw) / (average(filtered) + TINY)) * samples / (samples + 32.0);
  // A normal that is far shorter still has been left out, as a lens blurs it.
  return (smoothstep(0.01, 0.03, turn) - smoothstep(0.3, 0.5, turn)) * mix(standsOut, 1.0, rawShareAt(samples, GLINTING_EVEN_SAMPLES));
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  uvec4 guide = texelFetch(guides, pixel, 0);
  float samples = samplesAt(pixel);
  vec4 raw = estimateAt(pixel), light = unpackHalves(texelFetch(source, pixel, 0).xy);
  vec4 filtered = vec4(light.rgb * guideAlbedo(guide), hasNoisyCoverage ? 1.0 - light.a : raw.a);
  filtered.rgb = mix(filtered.rgb, raw.rgb, glintShare(guide, raw.rgb, filtered.rgb, samples));
  picture = max(mix(filtered, raw, rawShareAt(samples, EVEN_SAMPLES)), 0.0);
}
