#include "../sampling/warps.glsl"

// `alpha` is the width of the lobe along x and along y. Zero stands for a perfectly smooth lobe.
vec2 alphaOf(float roughness) {
  return vec2(roughness < SMOOTH_ROUGHNESS ? 0.0 : roughness * roughness);
}

// As in glTF, anisotropy widens the lobe along x.
vec2 stretchedAlpha(vec2 alpha, float anisotropy) {
  return vec2(mix(alpha.x, 1.0, anisotropy * anisotropy), alpha.y);
}

// Heitz 2014, "Understanding the Masking-Shadowing Function", eq. 85.
// Uses x and y, not 1 - z^2, which cancels to nothing in a tight highlight.
float ggxDistribution(vec3 facet, vec2 alpha) {
  float area = alpha.x * alpha.y;
  return INV_PI * area * square(area / max(lengthSquared(facet * vec3(alpha.yx, area)), 1e-18));
}

// |cosine| times (1 + 2 Lambda). The same paper, eq. 86.
float smithTerm(vec3 direction, vec2 alpha) {
  return length(direction * vec3(alpha, 1.0));
}

// The share of facets seen from `outgoing` that `incoming` also sees, from either side: G2 over G1, height-correlated.
float ggxUnshadowed(vec3 outgoing, vec3 incoming, vec2 alpha) {
  float termOut = smithTerm(outgoing, alpha);
  float cosIn = abs(incoming.z);
  return cosIn * (outgoing.z + termOut) / max(cosIn * termOut + outgoing.z * smithTerm(incoming, alpha), TINY);
}

// The density of `sampleVisibleFacet`, over the cosine between `outgoing` and the facet.
float visibleFacetDensity(vec3 outgoing, vec3 facet, vec2 alpha) {
  return 2.0 * ggxDistribution(facet, alpha) / max(outgoing.z + smithTerm(outgoing, alpha), TINY);
}

// Dupuy and Benyoub 2023, "Sampling Visible GGX Normals with Spherical Caps".
vec3 sampleVisibleFacet(vec3 outgoing, vec2 alpha, vec2 u) {
  vec3 stretched = normalize(vec3(alpha * outgoing.xy, outgoing.z));
  vec3 facet = stretched + sampleCap(u, 1.0 + stretched.z);
  return normalize(vec3(alpha * facet.xy, max(facet.z, 1e-9)));
}

// A white reflection with its cosine, and the cosine at its facet.
float evaluateGgx(vec3 outgoing, vec3 incoming, vec2 alpha, out float pdf, out float facetCosine) {
  vec3 facet = normalize(outgoing + incoming);
  facetCosine = dot(outgoing, facet);
  pdf = incoming.z > 0.0 ? 0.25 * visibleFacetDensity(outgoing, facet, alpha) : 0.0;
  return pdf * ggxUnshadowed(outgoing, incoming, alpha);
}
