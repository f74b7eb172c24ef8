#include "./denoiseCommon.glsl"

// Divides the albedo out of the light, and estimates the standard deviation of what is left.

uniform usampler2D guides;
uniform int radius;

out vec4 lightAndDeviation;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  uvec4 guide = texelFetch(guides, pixel, 0);
  vec3 light = estimateAt(pixel).rgb / divisorOf(guide);

  // One pixel's two halves say little, so its like neighbours are asked too.
  float variance = 0.0, ownVariance = 0.0, total = 0.0;
  for (int y = -radius; y <= radius; y++) {
    for (int x = -radius; x <= radius; x++) {
      ivec2 other = insidePicture(pixel + ivec2(x, y));
      uvec4 otherGuide = texelFetch(guides, other, 0);
      float spacing = length(vec2(x, y));
      float weight = exp(-0.5 * guideDistance(guide, otherGuide, spacing) - 0.15 * spacing * spacing);
      vec3 albedo = divisorOf(otherGuide);
      float squared = secondShare > 0.0 ? lengthSquared(deviationAt(other).rgb / albedo) : 0.5 * lengthSquared(estimateAt(other).rgb / albedo - light);
      if (x == 0 && y == 0) ownVariance = squared;
      variance += weight * squared;
      total += weight;
    }
  }
  // A firefly's own variance is what tells its neighbours that it means little.
  lightAndDeviation = min(vec4(light, sqrt(max(variance / total, 0.5 * max(ownVariance, fireflyVariance(pixel, divisorOf(guide)))))), 6e4);
}
