#include "../../../src/shaders/sampling/sobol.glsl"
#include "./probe.glsl"

// Point x of stream y at place z, and of the stream after it.
void main() {
  uvec3 which = uvec3(firstInput().xyz);
  which.y |= which.z << 28;
  answer = vec4(sobolPair(reverseBits(which.x), which.y), sobolPair(reverseBits(which.x), which.y + 1u));
}
