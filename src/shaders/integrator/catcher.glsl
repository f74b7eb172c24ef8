#include "../bsdf/ggx.glsl"
#include "../forward/beams.glsl"
#include "../lights/sampleLight.glsl"
#include "../lights/tree.glsl"
#include "./backdrop.glsl"

#ifdef HAS_CATCHER
// An endless floor that only rays on their way to the background meet. It dims that by the share of its light that the scene blocks.

// The plane, which is all zeros where there is none.
uniform vec4 catcherPlane;
// The shadow's opacity, and the strength and roughness of reflections.
uniform vec3 catcherLook;

// The background, as `seeBackground` takes it, behind the point that the shadow ray left.
vec3 catcherBackground = vec3(0.0);

// Past those of any path.
const uint CATCHER_STREAMS = 0x10000u;
// Each sample takes a run of four points of the sequence, which are well spread among themselves.
const int CANDIDATE_BITS = 2;

// Aims the shadow ray by the light that would arrive unblocked, so that being blocked is a sample of the shadow's depth, and a point in
// the open has none at all. It picks among directions toward lights and directions by cosine. Talbot et al. 2005, "Importance Resampling".
// Returns the irradiance.
float aimAtCatcherLight(vec3 position, float slack, float u) {
  vec3 normal = catcherPlane.xyz;
  float total = 0.0;
  // The light picked, or 0 for the environment, and its density.
  uint picked = 0u;
  float density = 0.0;
  int candidate = 0;
  do {
    vec2 point = sobolPair(pathReversedIndex >> CANDIDATE_BITS | reverseBits(uint(candidate)), pathStream + CATCHER_STREAMS);
    vec3 direction = normalize(frameAround(normal) * sampleCosineHemisphere(point));
    float pdf;
    vec3 distant = distantRadiance(direction, false, pdf);
    float chance = pdf > 0.0 ? lightChance(position, normal, environmentTable.z) : 0.0;
    float weight = PI * average(distant * misWeight(INV_PI * dot(direction, normal), pdf * chance) + hemisphereRadiance(direction));
    total += weight;
    if (weight > 0.0 && choose(u, weight / total)) {
      shadowDirection = direction;
      shadowReach = HUGE;
      picked = 0u;
      density = pdf;
    }
#ifdef HAS_LIGHTS
    if (lightTree.y != LEAF) {
      float reach;
      uint light = walkLightTree(position, normal, ANY_RANK, point.x, chance);
      weight = average(sampleLight(light, position, slack, point, direction, reach, pdf)) / max(chance, TINY);
      float cosine = max(dot(direction, normal), 0.0);
      // Directions by cosine look only for the environment.
      weight *= cosine * (reach < HUGE ? 1.0 : misWeight(pdf * chance, INV_PI * cosine));
      total += weight;
      if (weight > 0.0 && choose(u, weight / total)) {
        shadowDirection = direction;
        shadowReach = reach;
        picked = light;
        density = pdf;
      }
    }
#endif
  } while (++candidate < two << CANDIDATE_BITS - 1);
#if defined(HAS_FORWARD) && defined(HAS_WINDOWS) && !defined(HAS_LIGHT_PATHS)
  // Light paths reach only the catcher that the camera sees directly.
  float strength = forwardStrengths(picked == 0u ? beams.z : beamOf(picked), position, shadowDirection, shadowReach, density, SMOOTH_LOBE).x;
  focusedShare = pathScatterings == 0 ? forwardShare(strength, forwardReaches.y) : 0.0;
#endif
  return total / float(1 << CANDIDATE_BITS);
}

// If the ray that just escaped crosses the catcher, may end the path with a shadow ray or reflect it. Returns whether it did either.
bool meetCatcher(vec3 background, out bool reflected) {
  reflected = false;
  vec3 normal = catcherPlane.xyz;
  float height = dot(catcherPlane, vec4(rayOrigin, 1.0));
  float descent = -dot(rayDirection, normal);
  if (pathMetCatcher || height <= 0.0 || descent < 1e-6) return false;
  pathMetCatcher = true;
  vec3 position = rayOrigin + rayDirection * (height / descent);
  float slack = roundingError(normal, abs(rayOrigin), height / descent);

  vec2 choices = sobolPair(pathReversedIndex, pathStream + CATCHER_STREAMS - 1u);
  // What is reflected is seen as by the camera, so only a camera ray can be.
  if (choose(choices.x, pathScatterings == 0 ? catcherLook.y : 0.0)) {
    mat3 frame = frameAround(normal);
    vec3 facet = frame * sampleVisibleFacet(-rayDirection * frame, alphaOf(catcherLook.z), choices);
    rayDirection = normalize(reflect(rayDirection, facet));
    rayOrigin = position;
    rayReach = HUGE;
    return reflected = true;
  }
  if (!choose(choices.x, catcherLook.x)) return false;

  aimAtCatcherLight(position, slack, choices.y);
  shadowOrigin = position;
  shadowPurpose = CATCHER_SHADOW_RAY;
  shadowRadiance = pathThroughput;
  catcherBackground = background;
  return shadowReach > 0.0;
}
#endif
