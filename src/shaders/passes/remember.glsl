#include "./displayed.glsl"
#include "./halves.glsl"

// Keeps the live tiles as they are displayed now, for noise.glsl to compare with later.

out uvec2 remembered;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  if (!isLive(pixel)) discard;
  uvec4 levels = uvec4(65535.0 * displayed(estimateAt(pixel)) + 0.5);
  remembered = levels.xz | levels.yw << 16;
}
