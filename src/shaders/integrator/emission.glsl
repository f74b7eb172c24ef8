#include "../forward/backwardShare.glsl"
#include "../lights/areaLights.glsl"
#include "../lights/sampleLight.glsl"
#include "../lights/tree.glsl"
#include "./shading.glsl"
#include "./shares.glsl"

// Light that a scattered ray finds, weighed against the chance that light sampling found it too.
// `scatterPdf` is 0 where it had no such chance. `lightNormal` is what the light tree was given at the ray's origin.

vec3 areaLightsAlong(vec3 origin, vec3 direction, float reach, bool fromCamera, float scatterPdf, vec3 lightNormal, vec3 absorption) {
  vec3 radiance = vec3(0.0);
#ifdef HAS_GHOST_LIGHTS
  if (areaLights.y > 0u) {
    uint cursor = 0u;
    do {
      uint address = nextAreaLight(cursor, origin, direction, reach);
      readLight(address);
      float pdf;
      if (address != 0u && crossesAreaLight(address, origin, direction, reach, pdf) && (!fromCamera || hasFlag(light_flags, FLAG_SEEN_BY_CAMERA))) {
        vec3 arriving = light_radiance;
#ifdef HAS_ABSORPTION
        arriving *= exp(-absorption * dot(light_origin - origin, light_axisZ) / dot(direction, light_axisZ));
#endif
        if (scatterPdf > 0.0) arriving *= scatterShare(scatterPdf, pdf * lightChance(origin, lightNormal, light_rank));
#ifdef HAS_FORWARD
        arriving *= backwardShare(beamOf(address), origin, direction, dot(light_origin - origin, light_axisZ) / dot(direction, light_axisZ), 0.0, rayLobe);
#endif
        radiance += arriving;
      }
    } while (hasMoreAreaLights(cursor));
  }
#endif
  return radiance;
}

// From the surface just loaded or, if there was no `hit`, from far away.
vec3 emissionAtEnd(bool hit, vec3 origin, vec3 direction, float distance, bool fromCamera, float scatterPdf, vec3 lightNormal) {
  vec3 radiance = vec3(0.0);
  vec3 unsampled = vec3(0.0);
  float pdf = 0.0;
  uint rank = environmentTable.z;
#ifdef HAS_FORWARD
  uint beam = hit ? 0u : beams.z;
#endif
  if (!hit) {
    radiance = distantRadiance(direction, fromCamera, pdf);
    if (!fromCamera) unsampled = hemisphereRadiance(direction);
  }
#ifdef HAS_EMISSION
  if (hit) {
    radiance = shadingEmission;
#if defined(HAS_TRIANGLE_LIGHTS) || defined(HAS_SHAPE_LIGHTS)
    if (shadingEmitters != 0u) {
      uint address = shadingEmitters + surfaceEmitter * LIGHT_TEXELS;
      readLight(address);
      rank = light_rank;
      if (rank != ANY_RANK && showsSide(light_flags, hitFront)) pdf = surfaceLightPdf(address, origin, direction, distance);
#ifdef HAS_FORWARD
      if (pdf > 0.0) beam = beamOf(address);
#endif
    }
#endif
  }
#endif
#if defined(HAS_ENVIRONMENT_LIGHT) || defined(HAS_TRIANGLE_LIGHTS) || defined(HAS_SHAPE_LIGHTS)
  if (scatterPdf > 0.0 && pdf > 0.0) radiance *= scatterShare(scatterPdf, pdf * lightChance(origin, lightNormal, rank));
#endif
#ifdef HAS_FORWARD
  if (pdf > 0.0) radiance *= backwardShare(beam, origin, direction, hit ? distance : HUGE, pdf, rayLobe);
#endif
  return radiance + unsampled;
}
