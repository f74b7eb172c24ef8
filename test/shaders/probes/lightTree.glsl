#include "../../../src/shaders/lights/tree.glsl"
#include "./probe.glsl"

uniform vec3 receiver;
uniform vec3 receiverNormal;

// The rank and chance of the light that x picks, and the chance of the light of rank y.
void main() {
  float u = firstInput().x, chance;
  uint picked = walkLightTree(receiver, receiverNormal, ANY_RANK, u, chance);
  readLight(picked);
  answer = vec4(light_rank, chance, lightChance(receiver, receiverNormal, uint(firstInput().y)), 0.0);
}
