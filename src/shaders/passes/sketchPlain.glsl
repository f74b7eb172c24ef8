#include "./motionFrame.glsl"

// Marks the pixels of a sketch for which one ray will do: those of even albedo, and those whose pattern the past carries along truly.

out vec4 plain;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  uvec4 guide = texelFetch(guides, pixel, 0);
  // The background costs next to nothing, and what mirrors and glass show does not move with their surface.
  bool isLoose = guide.w == 0u || guideGloss(guide) == 1.0;
  plain = vec4(1.0);
  for (int i = 0; i < 9; i++) {
    uvec4 other = texelFetch(guides, aroundPixel(guides, pixel, i), 0);
    bool differs = squaredContrast(guideAlbedoAndOpenness(guide), guideAlbedoAndOpenness(other)) > LEAST_CONTRAST;
    if (differs && (isLoose || guidesAreApart(guide, other, 1.5))) plain = vec4(0.0);
  }
}
