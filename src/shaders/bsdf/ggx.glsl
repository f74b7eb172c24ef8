#include "../sampling/warps.glsl"

// Zero stands for a perfectly smooth lobe.
float alphaOf(float roughness) {
  return roughness < SMOOTH_ROUGHNESS ? 0.0 : roughness * roughness;
}

// Walter et al. 2007, "Microfacet Models for Refraction through Rough Surfaces", eq. 33.
// Uses x and y, not 1 - z^2, which cancels to nothing in a tight highlight.
float ggxDistribution(vec3 facet, float alpha) {
  return INV_PI * square(alpha / max(dot(facet.xy, facet.xy) + square(alpha * facet.z), 1e-15));
}

// |cosine| times (1 + 2 Lambda). Heitz 2014, "Understanding the Masking-Shadowing Function", eq. 72.
float smithTerm(float cosine, float alpha) {
  return sqrt(mix(cosine * cosine, 1.0, alpha * alpha));
}

// The share of facets seen from `cosOut` that are also seen from `cosIn`: G2 over G1, height-correlated.
float ggxUnshadowed(float cosOut, float cosIn, float alpha) {
  float termOut = smithTerm(cosOut, alpha);
  return cosIn * (cosOut + termOut) / max(cosIn * termOut + cosOut * smithTerm(cosIn, alpha), TINY);
}

// The density of `sampleVisibleFacet`, over the cosine between `outgoing` and the facet.
float visibleFacetDensity(vec3 outgoing, vec3 facet, float alpha) {
  return 2.0 * ggxDistribution(facet, alpha) / max(outgoing.z + smithTerm(outgoing.z, alpha), TINY);
}

// Dupuy and Benyoub 2023, "Sampling Visible GGX Normals with Spherical Caps".
vec3 sampleVisibleFacet(vec3 outgoing, float alpha, vec2 u) {
  vec3 stretched = normalize(vec3(alpha * outgoing.xy, outgoing.z));
  vec3 facet = stretched + sampleCap(u, 1.0 + stretched.z);
  return normalize(vec3(alpha * facet.xy, max(facet.z, 1e-9)));
}
