#include "../integrator/pathState.glsl"
#include "./beams.glsl"

#ifdef HAS_FORWARD
// The share that the camera path keeps of light that it has found. The arguments are those of `forwardStrengths`.
float backwardShare(uint beam, vec3 position, vec3 toLight, float distance, float environmentDensity, vec2 lobe) {
  return pathReach > 0.0 ? 1.0 - forwardShare(forwardStrengths(beam, position, toLight, distance, environmentDensity, lobe).x, pathReach) : 1.0;
}
#endif
