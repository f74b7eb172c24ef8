#include "./recordPdf.glsl"
#include "../../../src/shaders/geometry/traverse.glsl"
#include "../../../src/shaders/integrator/emission.glsl"
#include "./probe.glsl"

uniform vec3 receiver;
uniform vec3 receiverNormal;

const int SAMPLE = 0, WEIGH = 1, LOOK = 2;

void main() {
  vec3 direction = firstInput().xyz, weight = vec3(0.0);
  float reach = HUGE, pdf = 0.0, chance = 1.0;
  if (question != LOOK) {
    vec2 u = firstInput().xy;
    uint light = walkLightTree(receiver, receiverNormal, ANY_RANK, u.x, chance);
    weight = sampleLight(light, receiver, 0.0, u, direction, reach, pdf) / chance;
  }
  uint placement;
  vec3 point;
  uint hit = traverse(receiver, direction, reach, PATH_RAY, uvec2(0u), placement, point);
  loadSurface(hit, placement, point);
  loadShading(direction);
  vec3 radiance = areaLightsAlong(receiver, direction, reach, false, 1.0, receiverNormal, vec3(0.0))
    + emissionAtEnd(hit != NOTHING, receiver, direction, reach, false, 1.0, receiverNormal);

  if (question == SAMPLE) answer = vec4(direction, hit == NOTHING && weight.g > 0.0);
  if (question == WEIGH) answer = vec4(weight, pdf * chance);
  if (question == LOOK) answer = vec4(radiance, radiance.g > 0.0 ? creditedPdf : 0.0);
}
