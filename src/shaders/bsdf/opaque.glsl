#include "./albedoTable.glsl"
#include "./ggx.glsl"
#include "./iridescence.glsl"
#include "./material.glsl"
#include "./roughDiffuse.glsl"

// Metal and opaque dielectric: one GGX lobe over Lambert. What the lobe loses between facets, and what it lets through to
// the base, return as wide lobes that keep reciprocity. Kulla and Conty 2017, "Revisiting Physically Based Shading at Imageworks".

vec2 specularAlpha;
vec3 specularHeadOn;
float specularGrazing;
vec3 dielectricHeadOn;
vec3 dielectricRescatter;
// The two wide lobes, apart from the factors that depend on the incoming direction.
vec3 diffuseFactor;
vec3 rescatterFactor;
// What a film lies on, and what it adds to the reflection toward the viewer.
vec3 filmBase;
vec3 filmExcessOut;

vec4 specularTerms(sampler2D table, vec3 direction) {
#ifdef HAS_ANISOTROPY
  if (materialAnisotropy > 0.0) return stretchedAlbedoTerms(table, direction, materialRoughness, materialAnisotropy);
#endif
  return ggxAlbedoTerms(table, direction.z, materialRoughness);
}

// What survives of the light that bounces between facets.
vec3 rescatterColor(vec3 headOn, float grazing, float meanLoss) {
  vec3 mean = mix(headOn, vec3(grazing), MEAN_SCHLICK_WEIGHT);
  return mean * mean * (1.0 - meanLoss) / (1.0 - mean * meanLoss);
}

vec3 dielectricTransmittance(vec2 terms) {
  return max(1.0 - singleScatterAlbedo(terms, dielectricHeadOn, materialSpecularIntensity) - dielectricRescatter * terms.x, 0.0);
}

// The share of what would have reached the base that a film reflects instead.
vec3 filmShade(vec3 excess, float cosine) {
  return materialSpecularIntensity * clamp(excess / max((1.0 - filmBase) * (1.0 - schlickWeight(cosine)), 1e-4), 0.0, 1.0);
}

// Returns the albedos of the wide lobes and of the specular one, to choose between them.
vec2 prepareOpaque(vec4 terms, float cosOut) {
  specularAlpha = alphaOf(materialRoughness);
#ifdef HAS_ANISOTROPY
  specularAlpha = stretchedAlpha(specularAlpha, materialAnisotropy);
#endif
#ifdef HAS_SPECULAR
  float dielectric = (1.0 - materialMetalness) * (1.0 - materialTransmission);
  vec3 headOn = min(square((materialIor - 1.0) / (materialIor + 1.0)) * materialSpecularColor, 1.0) * materialSpecularIntensity;
  vec3 rescattered = rescatterColor(headOn, materialSpecularIntensity, terms.z);
  dielectricHeadOn = headOn;
  dielectricRescatter = rescattered;
  specularHeadOn = materialMetalness * materialColor + dielectric * headOn;
  specularGrazing = materialMetalness + dielectric * materialSpecularIntensity;

  filmBase = mix(headOn, materialColor, materialMetalness);
  filmExcessOut = filmExcess(cosOut, filmBase);

  vec3 diffuse = dielectric * materialColor * dielectricTransmittance(terms.xy);
  vec3 rescatter = (materialMetalness * rescatterColor(materialColor, 1.0, terms.z) + dielectric * rescattered) * terms.x;
  diffuseFactor = diffuse * INV_PI / max(dielectricTransmittance(terms.zw), 1e-4);
  rescatterFactor = rescatter * INV_PI / max(terms.z, 1e-4);
  float specular = average(singleScatterAlbedo(terms.xy, specularHeadOn, specularGrazing));
  return vec2(average(diffuse + rescatter), specular + specularGrazing * max(average(filmExcessOut), 0.0));
#else
  diffuseFactor = materialColor * (1.0 - materialTransmission) * INV_PI;
  return vec2(average(diffuseFactor) * PI, 0.0);
#endif
}

vec3 specularFresnel(float cosine) {
  return max(mix(specularHeadOn, vec3(specularGrazing), schlickWeight(cosine)) + specularGrazing * filmExcess(cosine, filmBase), 0.0);
}

// A retroreflector sees the viewer from the mirror direction. As in three.
vec3 mirroredView(vec3 outgoing) {
  return vec3(-outgoing.xy, outgoing.z);
}

// With the cosine.
vec3 evaluateSpecular(vec3 outgoing, vec3 incoming, out float pdf) {
  float cosine;
  float white = evaluateGgx(outgoing, incoming, specularAlpha, pdf, cosine);
  vec3 value = white * specularFresnel(cosine);
#ifdef HAS_RETROREFLECTION
  float backPdf;
  white = evaluateGgx(mirroredView(outgoing), incoming, specularAlpha, backPdf, cosine);
  value = mix(value, white * specularFresnel(cosine), materialRetroreflectivity);
  pdf = mix(pdf, backPdf, materialRetroreflectivity);
#endif
  return value;
}

// No cosine.
vec3 wideLobes(sampler2D table, vec3 outgoing, vec3 incoming) {
  vec3 diffuse = diffuseFactor;
#ifdef HAS_ROUGH_DIFFUSE
  diffuse *= roughDiffuseRatio(outgoing, incoming, materialColor, materialDiffuseRoughness);
#endif
#ifdef HAS_SPECULAR
  vec2 terms = specularTerms(table, incoming).xy;
#ifdef HAS_IRIDESCENCE
  diffuse *= 1.0 - max(filmShade(filmExcessOut, outgoing.z), filmShade(filmExcess(incoming.z, filmBase), incoming.z));
#endif
  return diffuse * dielectricTransmittance(terms) + rescatterFactor * terms.x;
#else
  return diffuse;
#endif
}
