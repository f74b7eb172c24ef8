#include "./denoiseTrust.glsl"

// Puts the albedo back, smooths outlines against the background, and gives way to the raw estimate as samples grow.

uniform usampler2D source;
uniform bool hasNoisyCoverage;

out vec4 picture;

float transparencyAt(ivec2 pixel) {
  return hasNoisyCoverage ? unpackHalf2x16(texelFetch(source, pixel, 0).y).y : 1.0 - estimateAt(pixel).a;
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  uvec4 guide = texelFetch(guides, pixel, 0);
  float samples = samplesAt(pixel), openness = guideOpenness(guide), transparency = transparencyAt(pixel);

  // Of the albedo over the pixel's own, the openness and the transparency, about the pixel.
  vec3 means = vec3(0.0), products = vec3(0.0), bump = -guideNormal(guide);
  for (int i = 0; i < 9; i++) {
    ivec2 at = aroundPixel(guides, pixel, i);
    uvec4 other = texelFetch(guides, at, 0);
    vec3 value = vec3(average(guideAlbedo(other)) / average(guideAlbedo(guide)), guideOpenness(other), transparencyAt(at));
    means += value / 9.0;
    products += value.xyy * value / 9.0;
    bump += guideNormal(other) / 9.0;
  }
  vec3 moments = products - means.xyy * means;
  vec2 variance = max(moments.xy, 0.0);

  // The guides know better how much of a pixel is open, but not what shadow lies there. A line fitted to its neighbours tells that.
  if (openness > 0.0 && openness < 1.0) {
    float fitted = clamp(means.z + (openness - means.y) * moments.z / max(variance.y, 1e-4), 0.0, 1.0);
    transparency = mix(transparency, fitted, trustAt(samples, EVEN_OUTLINE_SAMPLES) * variance.y / (variance.y + EDGE_VARIANCE));
  }
  vec4 filtered = vec4(unpackHalves(texelFetch(source, pixel, 0).xy).rgb * divisorOf(guide), 1.0 - transparency);
  picture = max(mix(estimateAt(pixel), filtered, filterTrust(pixel, guide, variance, bump, samples)), 0.0);
}
