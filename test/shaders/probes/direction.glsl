#include "../../../src/shaders/math/vectors.glsl"
#include "./probe.glsl"

// The bits come as two halves, since a float holds only 24.
void main() {
  uvec2 halves = uvec2(firstInput().xy);
  answer = vec4(unpackDirection(halves.x | halves.y << 16), 0.0);
}
