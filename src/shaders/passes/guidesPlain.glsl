#include "./guide.glsl"

// Marks the pixels whose guides are like those all around them, so that more samples would change nothing.

uniform usampler2D guides;

out vec4 plain;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  uvec4 guide = texelFetch(guides, pixel, 0);
  float unlike = 0.0;
  for (int i = 0; i < 9; i++) {
    uvec4 other = texelFetch(guides, aroundPixel(guides, pixel, i), 0);
    float tint = largest(abs(guideAlbedo(other) / guideAlbedo(guide) - 1.0));
    unlike = max(unlike, max(max(tint / 0.04, distance(guideNormal(other), guideNormal(guide)) / 0.12), guideDepthGap(guide, other, 1.0)));
  }
  plain = vec4(unlike < 1.0);
}
