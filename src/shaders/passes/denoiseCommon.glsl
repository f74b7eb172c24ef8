#include "./guide.glsl"
#include "./halves.glsl"

// Falls from 1 to 0 as samples grow, so that a true glint of one pixel is kept in the end.
uniform float suspicion;

// What is divided out before filtering, since it has no noise of its own.
vec3 divisorOf(uvec4 guide) {
  return ofCoverage ? vec3(1.0) : guideAlbedo(guide);
}

// A variance for a pixel far brighter than all around it. Its halves cannot be trusted to show that: each may hold a firefly.
float fireflyVariance(ivec2 pixel, vec3 albedo) {
  vec3 brightest = vec3(0.0);
  for (int i = 0; i < 9; i++) {
    if (i != 4) brightest = max(brightest, estimateAt(insidePicture(pixel + ivec2(i % 3, i / 3) - 1)).rgb);
  }
  vec3 own = estimateAt(pixel).rgb;
  return !ofCoverage && average(own) > 1.3 * average(brightest) ? suspicion * lengthSquared(own / albedo) : 0.0;
}
