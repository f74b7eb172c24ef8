#include "./denoiseState.glsl"
#include "./halves.glsl"

// Puts the albedo back, and gives way to the raw estimate as samples grow.

uniform usampler2D source;
uniform bool hasNoisyCoverage;

out vec4 picture;

// At this many samples the two count alike.
const float EVEN_SAMPLES = 1024.0;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  uvec4 guide = texelFetch(guides, pixel, 0);
  float samples = samplesAt(pixel);
  vec4 raw = estimateAt(pixel), light = unpackHalves(texelFetch(source, pixel, 0).xy);
  vec4 filtered = vec4(light.rgb * guideAlbedo(guide), hasNoisyCoverage ? 1.0 - light.a : raw.a);
  picture = max(mix(raw, filtered, 1.0 / (1.0 + square(samples / EVEN_SAMPLES))), 0.0);
}
