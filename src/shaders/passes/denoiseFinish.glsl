#include "./denoiseCommon.glsl"

// Puts the albedo back, and keeps as much of the raw estimate as its noise cannot explain.
// As samples grow the noise explains ever less, so the picture converges to the raw one.

uniform sampler2D source;
uniform usampler2D guides;
uniform int radius;
// The denoised colours, which denoised coverage joins.
uniform sampler2D colors;

out vec4 picture;

vec3 filteredAt(ivec2 pixel) {
  return texelFetch(source, pixel, 0).rgb * divisorOf(texelFetch(guides, pixel, 0));
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float variance = fireflyVariance(pixel, vec3(1.0)), removed = 0.0;
  for (int y = -radius; y <= radius; y++) {
    for (int x = -radius; x <= radius; x++) {
      ivec2 other = insidePicture(pixel + ivec2(x, y));
      vec3 filtered = filteredAt(other);
      float weight = exp(-0.3 * float(x * x + y * y));
      variance += weight * lengthSquared(deviationAt(other).rgb);
      removed += weight * lengthSquared(estimateAt(other).rgb - filtered);
    }
  }
  // The variance is itself noisy; a margin keeps it from letting grain back in.
  float margin = ofCoverage ? 2.0 + 14.0 * suspicion : 2.0;
  float trust = secondShare > 0.0 ? min(margin * variance / max(removed, TINY), 1.0) : 1.0;
  vec4 raw = estimateAt(pixel);
  vec3 denoised = min(mix(raw.rgb, filteredAt(pixel), trust), 6e4);
  picture = ofCoverage ? vec4(texelFetch(colors, pixel, 0).rgb, denoised.r) : vec4(denoised, raw.a);
}
