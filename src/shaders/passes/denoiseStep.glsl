#include "./guide.glsl"

// One level of an edge-avoiding a-trous filter. Schied et al. 2017, "Spatiotemporal Variance-Guided Filtering".

uniform sampler2D source;
uniform usampler2D guides;
uniform int spacing;
// How many variances apart two pixels may be and still be blended.
uniform float tolerance;

out vec4 lightAndDeviation;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  ivec2 size = textureSize(source, 0);
  uvec4 guide = texelFetch(guides, pixel, 0);
  vec4 own = texelFetch(source, pixel, 0);

  vec4 sum = vec4(0.0);
  float total = 0.0;
  for (int y = -1; y <= 1; y++) {
    for (int x = -1; x <= 1; x++) {
      ivec2 wanted = pixel + spacing * ivec2(x, y);
      ivec2 at = clamp(wanted, ivec2(0), size - 1);
      vec4 other = texelFetch(source, at, 0);
      // Both variances count, so that a pair weighs alike from either side and no energy is lost.
      float contrast = lengthSquared(other.rgb - own.rgb) / (tolerance * (own.a * own.a + other.a * other.a) + 1e-14);
      float unlike = guideDistance(guide, texelFetch(guides, at, 0), float(spacing) * length(vec2(x, y)));
      float weight = at == wanted ? exp(-contrast - unlike - 0.5 * float(x * x + y * y)) : 0.0;
      sum += vec4(weight * other.rgb, square(weight * other.a));
      total += weight;
    }
  }
  lightAndDeviation = vec4(sum.rgb, sqrt(sum.a)) / total;
}
