#include "../../../src/shaders/sampling/sobol.glsl"
#include "./probe.glsl"

// Point x of stream y, and of the stream after it.
void main() {
  uvec2 which = uvec2(firstInput().xy);
  answer = vec4(sobolPair(reverseBits(which.x), which.y), sobolPair(reverseBits(which.x), which.y + 1u));
}
