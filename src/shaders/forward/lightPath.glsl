#include "../integrator/rays.glsl"
#include "./emit.glsl"
#include "./lensConnection.glsl"
#include "./receive.glsl"

// A path from a light. It uses the camera path's variables and lobes, with the two directions swapped.

uniform bool leavesPhotons;
uniform float powerScale;

// Past those of any path.
const uint EMISSION_STREAMS = 0x40000u;

vec3 pathPower;
// Where it began, and the address of its light if that has no size.
uint pathBeam;
vec3 pathSource;
float pathEnvironmentDensity;
uint pathPunctual;
// Until it first scatters. The clear windows that shadow rays see a light of no size through do not count.
bool pathIsDirect;
// Those of `forwardStrengths`. The second is 0 once the path can no longer be part of a caustic on the catcher.
vec2 pathStrengths;
bool pathIsBent;
// Scatterings toward the limit. Glass next to the light has none, as it has none at the end of a camera path.
int pathCount;

// The pixel that the shadow ray leads to.
uint splatPixel = 0u;
uvec3 keptPhoton = uvec3(0u);
vec3 photonColor = vec3(0.0);

// Makes `kept` one of the two, picked by brightness and as bright as both. Returns whether that is the new one.
bool takeByWeight(inout vec3 kept, vec3 color, float u) {
  float total = largest(kept) + largest(color);
  bool takes = u * total < largest(color);
  if (takes) kept = color;
  kept *= total / max(largest(kept), TINY);
  return takes;
}

void startLightPath(uint index) {
  resetPath(index);
  pathPower = powerScale * emit(pathRandom(EMISSION_STREAMS), pathRandom(EMISSION_STREAMS + 1u), pathRandom(EMISSION_STREAMS + 2u),
    pathBeam, rayOrigin, rayDirection, pathEnvironmentDensity, pathPunctual);
  rayReach = largest(pathPower) > 0.0 ? HUGE : -1.0;
  pathSource = rayOrigin;
  pathIsDirect = true;
  pathIsBent = false;
  pathStrengths = vec2(0.0);
  pathCount = 0;
}

// Turns the cosines of shading normals round, so that light paths see the surface as camera paths do. Veach 1997, section 5.3.
float adjointFactor(vec3 leaving, float cosine) {
#ifdef HAS_SHADING_NORMALS
  return min(bsdfOutgoing.z * abs(dot(leaving, facingNormal)) / max(abs(dot(rayDirection, facingNormal) * cosine), 1e-9), 4.0);
#else
  return 1.0;
#endif
}

// What is left of light over the shadow ray to the camera.
vec3 dimmingTowardCamera(vec3 position, float distance) {
  vec3 left = exp(-absorptionIn(pathMedia) * distance);
#ifdef HAS_FOG
  left *= fogTransmittance(0u, pathMedia, position, shadowDirection, distance);
#endif
  return left;
}

#ifdef HAS_CATCHER
// The catcher shows the background, brightened by the light that lands on it over the light that it would have had in the open.
void landOnCatcher(vec3 position, float slack, float importance, vec3 toCamera, float distance) {
  float open = aimAtCatcherLight(position, slack, 0.0);
  float unused, cosine = dot(toCamera, catcherPlane.xyz);
  vec3 background = backgroundIntensity >= 0.0 ? distantRadiance(-toCamera, true, unused) : backdropColor;
  float share = forwardShare(pathStrengths.y, forwardReaches.y) * catcherLook.x * (1.0 - catcherLook.y);
  shadowOrigin = position;
  shadowDirection = toCamera;
  shadowReach = cosine > 0.0 && open > 0.0 ? distance : 0.0;
  shadowRadiance = pathPower * pathThroughput * pathColor() * background * dimmingTowardCamera(position, distance) * (share * importance * cosine / max(open, TINY));
}
#endif

// At the first scattering, when both the light and the lobe are known. Returns the chance that the path is worth going on with.
float settleShares(vec2 lobe) {
  readBeam(pathBeam);
  readLight(beam_first);
  float distance = light_kind > LIGHT_POINT ? HUGE : length(surfacePosition - pathSource);
#ifdef HAS_POINT_LIGHTS
  if (light_kind == LIGHT_POINT) pathPower *= pointLightPattern(beam_first, -rayDirection, distance) * distance * distance;
#endif
  pathIsDirect = false;
  pathStrengths = forwardStrengths(pathBeam, surfacePosition, -rayDirection, distance, pathEnvironmentDensity, lobe);
  return largest(pathPower) > 0.0 ? min(pathStrengths.x * forwardReaches.y, 1.0) : 0.0;
}

// Takes the path on from the end of the ray just traced, and aims the shadow ray at the camera. Returns false if it ends here.
bool carryLightOn(bool hit) {
  vec3 position = offsetOrigin(false);
  float travelled = rayReach;
#ifdef HAS_CATCHER
  float height = dot(catcherPlane, vec4(rayOrigin, 1.0)), descent = -dot(rayDirection, catcherPlane.xyz);
  bool lands = !hit && pathIsBent && pathStrengths.y > 0.0 && height > 0.0 && descent > 1e-6 && !leavesPhotons;
  if (lands) position = rayOrigin + (travelled = height / descent) * rayDirection;
#endif
  vec3 toCamera;
  float distance;
  float importance = findPixel(position, pathRandom(EMISSION_STREAMS + 3u), splatPixel, toCamera, distance);
  shadowPurpose = LENS_SHADOW_RAY;
  shadowDirection = toCamera;
  // A path that leaves a solid which it never entered began inside it.
  if (hit) mediaBeyond(pathMedia);
#ifdef HAS_FOG
  pathThroughput *= fogTransmittance(0u, pathMedia, rayOrigin, rayDirection, travelled);
#endif
#ifdef HAS_CATCHER
  if (lands && importance > 0.0) landOnCatcher(position, roundingError(catcherPlane.xyz, abs(rayOrigin), travelled), importance, toCamera, distance);
#endif
  if (!hit || pathCount >= scatterings.y || pathScatterings >= scatterings.y + SPARE_GLASS_SCATTERINGS) return false;
#ifdef HAS_ABSORPTION
  pathThroughput *= exp(-absorptionIn(pathMedia) * travelled);
#endif
  if (pathCount > 0 || !isGlassy()) pathCount++;

  uvec4 beyond;
  mat3 frame = prepareScattering(beyond);
  vec2 choices = pathRandom(2u);
  vec3 incoming, weight;
  int kind = sampleBsdf(pathRandom(0u), choices.y, incoming, weight);
  vec3 toLens = toCamera * frame;
  vec4 unused, lensValue, value;
  evaluateLobes(false, toLens, toLens, incoming, unused, lensValue, value);

  vec3 power = pathPower * pathThroughput * pathColor();
  if (!pathIsDirect && takesLightPaths()) {
    float share = forwardShare(pathStrengths.x, connectionReach(toLens.z) * mattenessOf(peakOf(lensValue.rgb, toLens.z)));
    shadowRadiance = power * lensValue.rgb * dimmingTowardCamera(position, distance) * (share * importance * adjointFactor(toCamera, toLens.z));
    if (!leavesPhotons && toLens.z > 0.0 && dot(toCamera, facingNormal) > 0.0 && showsSide(shadingFlags, hitFront) && largest(shadowRadiance) > 0.0) {
      shadowOrigin = position;
      shadowReach = distance;
    }
#ifdef HAS_PHOTONS
    if (leavesPhotons && takeByWeight(photonColor, power, pathRandom(1u).x)) keptPhoton = packPhoton(surfacePosition, -rayDirection, facingNormal, pathCount - 1, pathStrengths.x);
#endif
  }

  bool rough = kind == SCATTER_ROUGH, crosses = incoming.z < 0.0;
  bool goesStraight = crosses && materialIsThin;
  float worth = 1.0;
  if (pathIsDirect && !(pathPunctual != 0u && crosses && hasFlag(shadingFlags, FLAG_CLEAR))) {
    worth = settleShares(rough ? lobeToward(peakOf(value.rgb, incoming.z), bsdfOutgoing.z) : SMOOTH_LOBE);
  }
#ifdef HAS_CATCHER
  readPart(surfacePart);
  bool focuses = hasFlag(shadingFlags, FLAG_SOLID) ? part_roughness < FOCUSING_ROUGHNESS && isGlassy() : !rough || goesStraight;
  if (!focuses) pathStrengths.y = 0.0;
  if (pathStrengths.y > 0.0) worth = 1.0;
  pathIsBent = pathIsBent || !goesStraight;
#endif

  vec3 leaving = frame * incoming;
  pathThroughput *= (rough ? value.rgb / max(value.w, TINY) : weight) * adjointFactor(leaving, incoming.z);
  // Camera paths do not scale radiance by the squared index, so light paths must.
  if (crosses && !materialIsThin) pathPower *= materialEta * materialEta;
  leaveSurface(leaving, crosses, 0.0, beyond);
  // Splats that are all alike have the least noise.
  float survival = min(largest(pathThroughput), 1.0) * worth;
  pathThroughput /= max(survival, TINY);
  return choices.x < survival && kind != SCATTER_LOST;
}
