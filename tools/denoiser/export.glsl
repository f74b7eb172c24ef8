#include "../../src/shaders/passes/denoiseState.glsl"
#include "../../src/shaders/passes/halves.glsl"

// All that the denoiser reads of a film, as six pictures one above the other.

uniform usampler2D matchedGuides;
uniform float leastOpenness;

out vec4 value;

void main() {
  int height = textureSize(guides, 0).y, part = int(gl_FragCoord.y) / height;
  ivec2 pixel = ivec2(gl_FragCoord.xy) - ivec2(0, part * height);
  uvec4 guide = texelFetch(guides, pixel, 0);
  if (part == 0) value = estimateAt(pixel);
  if (part == 1) value = secondShare > 0.0 ? deviationAt(pixel) : vec4(0.0);
  if (part == 2) value = vec4(divisorOf(guide), guideGloss(guide));
  if (part == 3) value = vec4(guideNormal(guide), guideDepth(guide));
  if (part == 4) value = vec4(guideSlope(guide), guideMirrored(guide), guideOpenness(guide) + leastOpenness, isEmpty(guide));
  if (part == 5) value = vec4(divisorOf(texelFetch(matchedGuides, pixel, 0)), 1.0);
}
