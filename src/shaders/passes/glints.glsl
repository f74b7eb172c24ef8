#include "../bsdf/fresnel.glsl"
#include "../bsdf/ggx.glsl"
#include "../integrator/emission.glsl"
#include "../integrator/pathState.glsl"

const float COAT_ALBEDO = 0.04;

// Of the surface just loaded: head on in three colours, and at a grazing angle.
vec4 coatReflectance() {
  return materialClearcoat * vec4(vec3(COAT_ALBEDO), 1.0);
}

vec4 baseReflectance() {
  return mix(materialSpecularIntensity * vec4(vec3(COAT_ALBEDO), 1.0), vec4(materialColor, 1.0), materialMetalness);
}

vec3 reflectanceAt(vec4 reflectance, float cosine) {
  return mix(reflectance.rgb, reflectance.aaa, schlickWeight(cosine));
}

#if (defined(HAS_POINT_LIGHTS) || defined(HAS_DIRECTIONAL_LIGHTS) || defined(HAS_SUN)) && defined(HAS_ROUGH)
#define HAS_GLINTS

// A glint is one bright pixel, as a firefly is, so only the guides can tell them apart.
// But their reflected rays never find a light that has no size, and seldom an environment's sun.

// The addresses of the strongest lights that have no size, and then zeros, which name an empty record.
uniform uvec4 punctualLights;
// Where the environment is sampled more densely than this, it is part of a sun.
uniform float sunPdf;

// Wider highlights span several pixels, and stand out from noise by themselves.
const vec2 GLINTING_ROUGHNESS = vec2(0.2, 0.3);

// For a ray that followed a lobe of this roughness as if it were smooth. Whether its light has been counted as a glint.
bool findsSunAgain(float roughness) {
  float pdf;
  distantRadiance(rayDirection, false, pdf);
  return pdf > sunPdf && roughness >= SMOOTH_ROUGHNESS;
}

// With the cosine.
vec3 glintOf(vec3 normal, float roughness, vec4 reflectance, vec3 toLight) {
  mat3 frame = frameAround(normal);
  float pdf, cosine;
  float white = evaluateGgx(-rayDirection * frame, toLight * frame, alphaOf(max(roughness, SMOOTH_ROUGHNESS)), pdf, cosine);
  float sharpness = step(SMOOTH_ROUGHNESS, roughness) - smoothstep(GLINTING_ROUGHNESS.x, GLINTING_ROUGHNESS.y, roughness);
  return sharpness * white * reflectanceAt(reflectance, cosine);
}

// The radiance of the glints on the surface just loaded. Aims the shadow ray at the light that gives most of it.
vec3 aimAtGlints(out float reach) {
  vec3 glints = vec3(0.0), irradiance = glints, toLight = shadingNormal;
  float most = reach = 0.0, lightReach = HUGE;
  shadowOrigin = offsetOrigin(false);
  int light = 0;
#ifdef HAS_SUN
  if (sunPdf < HUGE) {
    float pdf;
    irradiance = sampleEnvironment(pathRandom(1u), toLight, pdf);
    irradiance *= pdf > sunPdf ? 1.0 / pdf : 0.0;
    light = -1;
  }
#endif
  do {
#if defined(HAS_POINT_LIGHTS) || defined(HAS_DIRECTIONAL_LIGHTS)
    if (light >= 0) irradiance = punctualLightAt(punctualLights[light], shadowOrigin, 2.0 * surfaceError, toLight, lightReach);
#endif
    vec3 glint = irradiance * (glintOf(clearcoatNormal, materialClearcoatRoughness, coatReflectance(), toLight)
      + glintOf(shadingNormal, materialRoughness, baseReflectance(), toLight));
    glints += glint;
    if (largest(glint) > most) {
      most = largest(glint);
      shadowDirection = toLight;
      reach = lightReach;
    }
  } while (++light < 4 && punctualLights[light & 3] != 0u);
  return glints;
}
#endif
