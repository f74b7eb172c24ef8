#include "./glints.glsl"

// A reflection counts as albedo by its share of the light on the surface beneath it, which in a lamp's shadow is far below the typical light.
// So after its last sample, a pixel with reflections tries which of `punctualLights` reach it.

// About that of a white surface among the content, and the part of that which is from `punctualLights`.
uniform float typicalRadiance;
uniform float punctualRadiance;

// What glints and reflected lights have added to the pixel's albedo, under the typical light.
vec3 shine = vec3(0.0);

// The share of the typical light that other surfaces are taken to pass on.
const float BOUNCED = 0.05;

// A point on the pixel's surface, its error and its normal, which stays 0 if the camera sees no surface that blurs light.
vec3 probeOrigin, probeNormal = vec3(0.0);
float probeError;
// The light that has been found there, and how many lights were tried.
float probedRadiance = 0.0;
int probedLights = 0;

// On the surface just loaded.
void placeProbe() {
  probeOrigin = offsetOrigin(false);
  probeNormal = shadingNormal;
  probeError = surfaceError;
}

// Aims the shadow ray from the probe at the next light that faces it, if there is one.
bool probeNextLight() {
#if defined(HAS_GLINTS) && (defined(HAS_POINT_LIGHTS) || defined(HAS_DIRECTIONAL_LIGHTS))
  if (probeNormal == vec3(0.0) || shine == vec3(0.0)) return false;
  shadowOrigin = probeOrigin;
  while (probedLights < 4 && punctualLights[probedLights & 3] != 0u) {
    shadowRadiance = punctualLightAt(punctualLights[probedLights++], probeOrigin, 2.0 * probeError, shadowDirection, shadowReach);
    shadowRadiance *= dot(probeNormal, shadowDirection) / PI;
    if (shadowReach > 0.0 && largest(shadowRadiance) > 0.0) return true;
  }
#endif
  return false;
}

// What `shine` is to be multiplied by.
float localGain() {
  return probedLights == 0 ? 1.0 : typicalRadiance / ((1.0 + BOUNCED) * typicalRadiance - punctualRadiance + probedRadiance);
}
