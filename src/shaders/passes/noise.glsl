#include "./displayed.glsl"
#include "./halves.glsl"

// The mean square of the displayed error in one live tile, and an upper confidence bound on it.
// It goes by how far the picture has moved since an earlier count. The halves would overstate it severalfold,
// since they miss how well the samples are stratified across blocks.

uniform usampler2D remembered;
// The count that was remembered, or 0 to go by the halves.
uniform float earlierSamples;

out vec4 noise;

// One-sided, at 95%.
const float STANDARD_ERRORS = 1.645;

vec4 errorAt(ivec2 pixel) {
  vec4 estimate = estimateAt(pixel);
  if (earlierSamples == 0.0) return 0.5 * (displayed(estimate + deviationAt(pixel)) - displayed(estimate - deviationAt(pixel)));
  uvec2 levels = texelFetch(remembered, pixel, 0).xy;
  vec4 moved = floor(65535.0 * displayed(estimate) + 0.5) - vec4(levels & 65535u, levels >> 16).xzyw;
  return moved / 65535.0 * sqrt(earlierSamples / (liveSamples - earlierSamples));
}

void main() {
  ivec2 from = ivec2(gl_FragCoord.xy) << TILE_BITS;
  ivec2 size = min(textureSize(firstHalf, 0) - from, 1 << TILE_BITS);
  float pixels = float(size.x * size.y);
  int wanted = isLive(from) ? size.x * size.y : 0;
  vec2 moments = vec2(0.0);
  for (int i = 0; i < wanted; i++) {
    vec4 error = errorAt(from + ivec2(i % size.x, i / size.x));
    float squared = max(dot(error.rgb, error.rgb) / 3.0, error.a * error.a);
    moments += vec2(squared, squared * squared) / pixels;
  }
  float standardError = sqrt(max(moments.y - moments.x * moments.x, 0.0) / max(pixels - 1.0, 1.0));
  noise = vec4(moments.x, moments.x + STANDARD_ERRORS * standardError, 0.0, 0.0);
}
