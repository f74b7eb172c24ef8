#include "../../../src/shaders/passes/denoiseEvidence.glsl"

// All that the finish works from, as eight pictures one above the other: the raw one, the filtered one, and the evidence.

out vec4 value;

void main() {
  int height = textureSize(guides, 0).y, part = int(gl_FragCoord.y) / height;
  ivec2 pixel = ivec2(gl_FragCoord.xy) - ivec2(0, part * height);
  uvec4 guide = texelFetch(guides, pixel, 0);
  vec4 result = resultAt(pixel, guide);
  mat3x4 ofLight, ofGuides;
  gatherEvidence(pixel, guide, result, ofLight, ofGuides);
  value = vec4[](estimateAt(pixel), result, ofLight[0], ofLight[1], ofLight[2], ofGuides[0], ofGuides[1], ofGuides[2])[part];
}
