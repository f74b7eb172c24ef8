#include "./albedoTable.glsl"
#include "./ggx.glsl"
#include "./material.glsl"

// Metal and opaque dielectric: one GGX lobe over Lambert. What the lobe loses between facets, and what it lets through to
// the base, return as wide lobes that keep reciprocity. Kulla and Conty 2017, "Revisiting Physically Based Shading at Imageworks".

vec3 specularHeadOn;
float specularGrazing;
// The dielectric's head-on, grazing and many-scattering reflectances, by its strongest channel.
vec3 dielectricReflectances;
// The two wide lobes, apart from the factors that depend on the incoming direction.
vec3 diffuseFactor;
vec3 rescatterFactor;

// What survives of the light that bounces between facets.
vec3 rescatterColor(vec3 headOn, float grazing, float meanLoss) {
  vec3 mean = mix(headOn, vec3(grazing), MEAN_SCHLICK_WEIGHT);
  return mean * mean * (1.0 - meanLoss) / (1.0 - mean * meanLoss);
}

float dielectricTransmittance(vec2 terms) {
  return max(1.0 - singleScatterAlbedo(terms, dielectricReflectances.x, dielectricReflectances.y) - dielectricReflectances.z * terms.x, 0.0);
}

// Returns the albedos of the wide lobes and of the specular one, to choose between them.
vec2 prepareOpaque(vec4 terms) {
#ifdef HAS_SPECULAR
  float dielectric = (1.0 - materialMetalness) * (1.0 - materialTransmission);
  vec3 headOn = min(square((materialIor - 1.0) / (materialIor + 1.0)) * materialSpecularColor, 1.0) * materialSpecularIntensity;
  vec3 rescattered = rescatterColor(headOn, materialSpecularIntensity, terms.z);
  dielectricReflectances = vec3(largest(headOn), materialSpecularIntensity, largest(rescattered));
  specularHeadOn = materialMetalness * materialColor + dielectric * headOn;
  specularGrazing = materialMetalness + dielectric * materialSpecularIntensity;

  vec3 diffuse = dielectric * materialColor * dielectricTransmittance(terms.xy);
  vec3 rescatter = (materialMetalness * rescatterColor(materialColor, 1.0, terms.z) + dielectric * rescattered) * terms.x;
  diffuseFactor = diffuse * INV_PI / max(dielectricTransmittance(terms.zw), 1e-4);
  rescatterFactor = rescatter * INV_PI / max(terms.z, 1e-4);
  return vec2(average(diffuse + rescatter), singleScatterAlbedo(terms.xy, average(specularHeadOn), specularGrazing));
#else
  diffuseFactor = materialColor * (1.0 - materialTransmission) * INV_PI;
  return vec2(average(diffuseFactor) * PI, 0.0);
#endif
}

vec3 specularFresnel(float cosine) {
  return mix(specularHeadOn, vec3(specularGrazing), schlickWeight(cosine));
}

// No cosine.
vec3 wideLobes(sampler2D table, float cosIn) {
#ifdef HAS_SPECULAR
  vec2 terms = ggxAlbedoTerms(table, cosIn, materialRoughness).xy;
  return diffuseFactor * dielectricTransmittance(terms) + rescatterFactor * terms.x;
#else
  return diffuseFactor;
#endif
}
