#include "../forward/receive.glsl"
#include "./atSurface.glsl"
#include "./backdrop.glsl"
#include "./emission.glsl"
#include "./fogScatter.glsl"
#include "./roulette.glsl"
#include "./strategies.glsl"

// Scatters the path at the surface just loaded: sets the shadow ray and the next ray. Returns false if the path ends here.
// Adds the light of a photon, if there is one, to `radiance`.
bool scatter(inout vec4 radiance) {
#ifdef HAS_FOG
  if (meetCloudSurface()) return true;
#endif
  uvec4 beyond;
  mat3 frame = prepareScattering(beyond);
  vec2 choices = pathRandom(2u);
  vec3 incoming, weight;
  int kind = sampleBsdf(pathRandom(0u), choices.y, incoming, weight);
#ifdef HAS_STRATEGIES
  float uniformPdf = scatterUniformly(pathRandom(0u).x, kind, incoming);
#endif

  vec3 toLight = vec3(0.0, 0.0, 1.0);
  vec3 lightWeight = vec3(0.0);
  float lightPdf = 0.0, lightReach = 0.0, chance = 0.0;
  uint light = 0u;
  rayLightNormal = shadingNormal;
#ifdef HAS_LIGHTS
#ifdef HAS_ROUGH_GLASS
  if (glassAlpha.x > 0.0 && lobeChances.z > 0.0) rayLightNormal = vec3(0.0);
#endif
  if (lightTree.y != LEAF && bsdfHasRoughLobes() && pathScatterings >= scatterings.x) {
#ifdef HAS_STRATEGIES
    vec2 u = lightRandom();
#else
    vec2 u = pathRandom(1u);
#endif
    vec3 position = offsetOrigin(false);
    light = walkLightTree(position, rayLightNormal, ANY_RANK, u.x, chance);
    lightWeight = sampleLight(light, position, 2.0 * surfaceError, u, shadowDirection, lightReach, lightPdf) / max(chance, TINY);
    shadowPurpose = lightPdf == PUNCTUAL_PDF ? PUNCTUAL_SHADOW_RAY : SHADOW_RAY;
    toLight = shadowDirection * frame;
  }
#endif

  vec3 toPhoton = toLight;
  bool withPhoton = false;
#ifdef HAS_PHOTONS
  uvec4 photon;
  float photonCount = findPhoton(photon);
#ifdef HAS_STRATEGIES
  if (lightSamplesTaken > 0u) photonCount = 0.0;
#endif
  withPhoton = photonCount > 0.0;
  toPhoton = unpackUnit(photon.y) * frame;
#endif
  vec4 photonValue, lightValue, value;
  evaluateLobes(withPhoton, toPhoton, toLight, incoming, photonValue, lightValue, value);
#ifdef HAS_PHOTONS
  if (withPhoton) radiance.rgb += photonCount * takePhoton(photon, photonValue.rgb, toPhoton.z);
#endif

#ifdef HAS_LIGHTS
  shadowRadiance = pathThroughput * pathColor() * lightValue.rgb * lightWeight * lightShare(lightPdf * chance, lightValue.w, shadowPurpose == PUNCTUAL_SHADOW_RAY);
#ifdef HAS_FORWARD
  shadowRadiance *= backwardShare(beamOf(light), surfacePosition, shadowDirection, lightReach, lightPdf, lobeToward(peakOf(lightValue.rgb, toLight.z), toLight.z));
#endif
#ifdef HAS_ABSORPTION
  if (lightReach < HUGE) shadowRadiance *= exp(-absorptionIn(toLight.z < 0.0 ? beyond : pathMedia) * lightReach);
#endif
#ifdef HAS_FOG
  shadowRadiance *= fogTransmittance(0u, toLight.z < 0.0 ? beyond : pathMedia, surfacePosition, shadowDirection, lightReach);
#endif
  bool hidden = lightReach == HUGE && shadowPurpose == SHADOW_RAY && leadsToBackdrop(toLight.z < 0.0, shadowDirection);
  if (!hidden) aimShadowRay(toLight.z < 0.0, lightReach);
#endif
#ifdef HAS_STRATEGIES
  shadowRadiance /= float(lightSamples);
  if (staysAtHit()) return true;
  if (uniformPdf > 0.0) value.w = uniformPdf;
#endif
#ifdef HAS_FORWARD
  noteScattering(kind == SCATTER_ROUGH, value.rgb, incoming.z);
#endif

  leaveSurface(frame * incoming, incoming.z < 0.0, kind == SCATTER_ROUGH ? value.w : 0.0, beyond);
  pathIsSharp = pathIsSharp && kind == SCATTER_SMOOTH;
  pathThroughput *= kind == SCATTER_ROUGH ? value.rgb / max(value.w, TINY) : weight;
  return survives(choices.x) && kind != SCATTER_LOST;
}
