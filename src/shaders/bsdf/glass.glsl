#include "./albedoTable.glsl"
#include "./ggx.glsl"
#include "./iridescence.glsl"
#include "./material.glsl"

// A dielectric that reflects and transmits. A thin wall lets light go straight on, blurred like its reflection.
// Radiance is not scaled by the squared index on crossing: that cancels on the way out, and would darken open meshes.

vec2 glassAlpha;
// Includes the share of the material that is glass, and makes up what one scattering loses (Turquin 2019).
float glassScale;
vec3 glassTint;

// Returns the albedo, to choose between lobes.
float prepareGlass(sampler2D table, float cosOut) {
  float share = (1.0 - materialMetalness) * materialTransmission;
  glassScale = share;
  // A solid is crossed twice, and should then have the colour that a rasteriser gives it.
  glassTint = materialIsThin ? materialColor : sqrt(materialColor);
  glassAlpha = vec2(0.0);
#ifdef HAS_ROUGH_GLASS
  // With no change of index, facets do not bend light.
  if (abs(materialEta - 1.0) > 1e-3) glassAlpha = alphaOf(materialRoughness);
  if (glassAlpha.x > 0.0) glassScale /= materialIsThin ? 1.0 - ggxAlbedoTerms(table, cosOut, materialRoughness).x : glassAlbedo(table, cosOut, materialRoughness, materialEta);
#endif
  return share;
}

vec3 glassFresnel(float cosine) {
  float exact = dielectricFresnel(cosine, materialEta);
  // As on opaque surfaces, the specular colour fades toward grazing angles. Total reflection cannot be switched off.
  vec3 tinted = min(exact * mix(materialSpecularColor, vec3(1.0), schlickWeight(cosine)), 1.0) * materialSpecularIntensity;
#ifdef HAS_IRIDESCENCE
  // The film is on the outside, so light from within meets it at the refracted angle.
  float outside = materialEta < 1.0 ? refractedCosine(cosine, materialEta) : cosine;
  tinted = clamp(tinted + materialSpecularIntensity * filmExcess(outside, vec3(square((materialIor - 1.0) / (materialIor + 1.0)))), 0.0, 1.0);
#endif
  return exact == 1.0 ? vec3(1.0) : tinted;
}

// What a facet passes on toward one side, and the chance that sampling picks that side.
vec3 glassResponse(vec3 fresnel, bool reflects, out float chance) {
  vec3 share = reflects ? fresnel : 1.0 - fresnel;
  chance = average(share);
  return glassScale * (reflects ? share : share * glassTint);
}

vec3 transmittedDirection(vec3 outgoing, vec3 facet) {
  return materialIsThin ? reflect(-outgoing, facet) * vec3(1.0, 1.0, -1.0) : refractThrough(outgoing, facet, materialEta);
}

// With the cosine. Walter et al. 2007, eqs. 16, 17 and 21.
vec3 evaluateRoughGlass(vec3 outgoing, vec3 incoming, out float pdf) {
  bool reflects = incoming.z > 0.0;
  bool refracts = !reflects && !materialIsThin;
  vec3 facet = safeNormalize(outgoing + (refracts ? materialEta * incoming : vec3(incoming.xy, abs(incoming.z))));
  facet = facet.z < 0.0 ? -facet : facet;
  float cosOut = dot(outgoing, facet);
  float cosIn = dot(incoming, facet);
  float spread = refracts ? max(cosOut, 0.0) * max(-cosIn, 0.0) * square(materialEta) / max(square(cosOut + materialEta * cosIn), 1e-12) : 0.25;
  float density = visibleFacetDensity(outgoing, facet, glassAlpha) * spread;
  vec3 response = glassResponse(glassFresnel(abs(cosOut)), reflects, pdf);
  pdf *= density;
  return response * density * ggxUnshadowed(outgoing, incoming, glassAlpha);
}
