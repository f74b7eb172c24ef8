#include "./denoiseTrust.glsl"

// Puts the albedo back, smooths outlines against the background, and gives way to the raw estimate as samples grow.

uniform usampler2D source;
uniform bool hasNoisyCoverage;

out vec4 picture;

float transparencyAt(ivec2 pixel) {
  return hasNoisyCoverage ? unpackHalf2x16(texelFetch(source, pixel, 0).y).y : 1.0 - estimateAt(pixel).a;
}

// The guides know better how much of a pixel is open, but not what shadow lies there. A line fitted to its neighbours tells that.
float smoothedTransparency(ivec2 pixel, float openness, float trust) {
  float own = transparencyAt(pixel);
  if (openness == 0.0 || openness == 1.0) return own;
  vec4 means = vec4(0.0);
  for (int i = 0; i < 9; i++) {
    ivec2 at = aroundPixel(pixel, i);
    vec2 point = vec2(guideOpenness(texelFetch(guides, at, 0)), transparencyAt(at));
    means += vec4(point, point.x * point) / 9.0;
  }
  vec2 moments = means.zw - means.x * means.xy;
  float fitted = means.y + (openness - means.x) * moments.y / max(moments.x, 1e-4);
  return mix(own, clamp(fitted, 0.0, 1.0), trust * moments.x / (moments.x + EDGE_VARIANCE));
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  uvec4 guide = texelFetch(guides, pixel, 0);
  float samples = samplesAt(pixel);
  vec3 color = unpackHalves(texelFetch(source, pixel, 0).xy).rgb * guideAlbedo(guide);
  float alpha = 1.0 - smoothedTransparency(pixel, guideOpenness(guide), trustAt(samples, EVEN_OUTLINE_SAMPLES));
  picture = max(mix(estimateAt(pixel), vec4(color, alpha), filterTrust(pixel, guide, samples)), 0.0);
}
