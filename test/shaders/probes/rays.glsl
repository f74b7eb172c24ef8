#include "../../../src/shaders/geometry/traverse.glsl"
#include "../../../src/shaders/integrator/shading.glsl"
#include "./probe.glsl"

// Always 2, so that the loop is not unrolled.
uniform int two;

// In: an origin with a reach, and a direction. Out: the nearest distance or -1, whether anything lies within the reach,
// and whether random rays that leave the nearest surface, on the near side and on the far side, meet anything.
void main() {
  vec3 origin = firstInput().xyz, direction = secondInput().xyz, scattered = direction;
  vec4 results = vec4(0.0);
  uint placement;
  vec3 point;
  for (int i = 0; i < 2 * two; i++) {
    float reach = i == 1 ? firstInput().w : HUGE;
    vec3 toward = i < 2 ? direction : i == 2 ? scattered : -scattered;
    uint hit = traverse(i < 2 ? origin : offsetOrigin(i == 3), toward, reach, i == 1 ? SHADOW_RAY : PATH_RAY, uvec2(0u), placement, point);
    results[i] = i > 0 ? float(hit != NOTHING) : hit != NOTHING ? reach : -1.0;
    if (i == 0 && hit != NOTHING) {
      loadSurface(hit, placement, point);
      loadShading(direction);
      scattered = frameAround(facingNormal) * sampleCosineHemisphere(sobolPair(uint(gl_FragCoord.x), uint(gl_FragCoord.y)));
    }
  }
  answer = results;
}
