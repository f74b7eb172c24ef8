#include "../bsdf/fresnel.glsl"
#include "../bsdf/ggx.glsl"
#include "../integrator/emission.glsl"
#include "../integrator/pathState.glsl"

const float COAT_ALBEDO = 0.04;

#if (defined(HAS_POINT_LIGHTS) || defined(HAS_DIRECTIONAL_LIGHTS)) && defined(HAS_ROUGH)
#define HAS_GLINTS

// A glint is one bright pixel, as a firefly is, so only the guides can tell them apart. But no reflected ray finds a light that has no size.

// The addresses of the strongest such lights, and then zeros.
uniform uvec4 punctualLights;

// Wider highlights span several pixels, and stand out from noise by themselves.
const vec2 GLINTING_ROUGHNESS = vec2(0.2, 0.3);

// With the cosine.
vec3 glintOf(vec3 normal, float roughness, vec3 headOn, float grazing, vec3 toLight) {
  mat3 frame = frameAround(normal);
  float pdf, cosine;
  float white = evaluateGgx(-rayDirection * frame, toLight * frame, alphaOf(roughness), pdf, cosine);
  float sharpness = roughness < SMOOTH_ROUGHNESS ? 0.0 : 1.0 - smoothstep(GLINTING_ROUGHNESS.x, GLINTING_ROUGHNESS.y, roughness);
  return sharpness * white * mix(headOn, vec3(grazing), schlickWeight(cosine));
}

// The radiance of the glints on the surface just loaded. Aims the shadow ray at the light that gives most of it.
vec3 aimAtGlints(out float reach) {
  vec3 total = vec3(0.0);
  float most = reach = 0.0, dielectric = materialSpecularIntensity * (1.0 - materialMetalness);
  shadowOrigin = offsetOrigin(false);
  for (int i = 0; i < 4 && punctualLights[i] != 0u; i++) {
    vec3 toLight;
    float distance;
    vec3 glint = punctualLightAt(punctualLights[i], shadowOrigin, 2.0 * surfaceError, toLight, distance);
    glint *= glintOf(clearcoatNormal, materialClearcoatRoughness, vec3(materialClearcoat * COAT_ALBEDO), materialClearcoat, toLight)
      + glintOf(shadingNormal, materialRoughness, materialMetalness * materialColor + dielectric * COAT_ALBEDO, materialMetalness + dielectric, toLight);
    total += glint;
    if (largest(glint) <= most) continue;
    most = largest(glint);
    shadowDirection = toLight;
    reach = distance;
  }
  return total;
}
#endif
