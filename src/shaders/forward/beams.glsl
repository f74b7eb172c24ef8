#include "../geometry/heap.glsl"
#include "../sampling/warps.glsl"

#ifdef HAS_FORWARD
// Where light paths start, and how each path's light is shared between them and the camera's paths.
// The shares are the power heuristic on densities that depend only on a path's two ends, so that either side can work them out.
// Their ratio is a `strength` at the light's end times a `reach` at the camera's.

// The x, y, z and radius of four spheres that light paths are aimed at.
uniform mat4 targets;
// The address and count of the beams, one for each source of light, and the address of the environment's.
uniform uvec3 beams;
// The light paths for each sample of the whole picture, and a typical reach.
uniform vec2 forwardReaches;

// Light sampling is stratified and light paths are hardly so, which makes it worth this many of them.
const float LIGHT_SAMPLE_WORTH = 3.0;
// In place of a lobe's height, where it is smooth.
const vec2 SMOOTH_LOBE = vec2(HUGE, 0.0);

// One less the cosine of the cone that each target fills. From inside one, that is every direction.
vec4 targetCapHeights(vec3 point) {
  vec4 x = targets[0] - point.x, y = targets[1] - point.y, z = targets[2] - point.z;
  vec4 sinesSquared = min(targets[3] * targets[3] / max(x * x + y * y + z * z, TINY), 1.0);
  return mix(sinesSquared / (1.0 + sqrt(1.0 - sinesSquared)), vec4(2.0), equal(sinesSquared, vec4(1.0)));
}

// The density of aimed paths along a line: by solid angle from `point` or, for a distant light, by area across the line.
float aimedDensity(vec4 chances, vec3 point, vec3 direction, bool distant) {
  vec4 x = targets[0] - point.x, y = targets[1] - point.y, z = targets[2] - point.z;
  vec4 along = x * direction.x + y * direction.y + z * direction.z;
  if (!distant) along = max(along, 0.0);
  x -= along * direction.x;
  y -= along * direction.y;
  z -= along * direction.z;
  vec4 radiiSquared = targets[3] * targets[3];
  vec4 spreads = distant ? PI * radiiSquared : TWO_PI * targetCapHeights(point);
  return dot(chances * step(x * x + y * y + z * z, radiiSquared), 1.0 / max(spreads, TINY));
}

// A lobe's height toward the light, as its glossy part and as that of a white matte surface. `peak` is the same from either side.
vec2 lobeToward(float peak, float cosine) {
  return abs(cosine) * vec2(max(peak - 2.0 * INV_PI, 0.0), INV_PI);
}

uint beamOf(uint light) {
  readLight(light);
  return beams.x + light_source * BEAM_TEXELS;
}

// For light that arrives at `position` from `distance` along `toLight`, and is scattered there by `lobe`, or in y by a smooth one.
vec2 forwardStrengths(uint beam, vec3 position, vec3 toLight, float distance, float environmentDensity, vec2 lobe) {
  readBeam(beam);
  bool distant = distance == HUGE;
  float density = aimedDensity(beam_aimed, distant ? position : position + distance * toLight, -toLight, distant) + INV_PI * beam_unaimed;
  float size = beam == beams.z ? 1.0 / max(environmentDensity, 1e-15) : beam_area;
  // Only a hidden light gains from what it throws on matte surfaces.
  float height = lobe.x + (beam_unaimed > 0.0 ? lobe.y : 0.0);
  return density * vec2(height > 0.0, 1.0) / max(size + vec2(LIGHT_SAMPLE_WORTH * (distant ? 1.0 : distance * distance) / max(height, 1e-9), 0.0), 1e-20);
}

// Light paths seldom hit a glossy lobe that faces the camera, so its reach is less.
float mattenessOf(float peak) {
  return 1.0 / square(max(PI * min(peak, 1e6), 1.0));
}

float forwardShare(float strength, float reach) {
  return misWeight(min(strength * reach, 1e15), 1.0);
}
#endif
