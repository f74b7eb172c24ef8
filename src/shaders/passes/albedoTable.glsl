#include "../bsdf/albedoTable.glsl"
#include "../bsdf/ggx.glsl"
#include "../bsdf/sheen.glsl"

// Integrates the lobes into the table that bsdf/albedoTable.glsl reads.

uniform int sampleCount;

out vec4 albedos;

vec3 directionWithCosine(float cosine) {
  cosine = max(cosine, 1e-3);
  return vec3(sqrt(1.0 - cosine * cosine), 0.0, cosine);
}

// One sample of the light that reflection off a facet keeps, and of the cosine at that facet.
vec2 reflectOnce(vec3 outgoing, vec3 facet, float alpha) {
  return vec2(ggxUnshadowed(outgoing.z, max(reflect(-outgoing, facet).z, 0.0), alpha), dot(outgoing, facet));
}

vec2 ggxTerms(vec2 reflection) {
  return vec2(1.0 - reflection.x, reflection.x * schlickWeight(reflection.y));
}

float glassOnce(vec3 outgoing, vec3 facet, vec2 reflection, float alpha, float eta) {
  float refracted = ggxUnshadowed(outgoing.z, max(-refractThrough(outgoing, facet, eta).z, 0.0), alpha);
  return mix(refracted, reflection.x, dielectricFresnel(reflection.y, eta));
}

void main() {
  uvec2 texel = uvec2(gl_FragCoord.xy);
  uint page = texel.y / ALBEDO_TABLE_SIZE;
  vec2 place = vec2(texel % ALBEDO_TABLE_SIZE) / float(ALBEDO_TABLE_SIZE - 1u);
  vec3 outgoing = directionWithCosine(place.x * place.x);
  float alpha = max(place.y * place.y, 1e-4);
  float ior = iorFromGlassPage(float(page) - float(ALBEDO_TABLE_GLASS_PAGE));

  albedos = vec4(0.0);
  for (int i = 0; i < sampleCount; i++) {
    // A lattice of the golden and silver ratios.
    vec3 u = fract((float(i) + 0.5) * vec3(1.0 / float(sampleCount), 0.61803399, 0.41421356));
    vec3 facet = sampleVisibleFacet(outgoing, alpha, u.xy);
    vec2 reflection = reflectOnce(outgoing, facet, alpha);
    if (page == ALBEDO_TABLE_GGX_PAGE) {
      vec3 anyOutgoing = directionWithCosine(sqrt(u.z));
      albedos += vec4(ggxTerms(reflection), ggxTerms(reflectOnce(anyOutgoing, sampleVisibleFacet(anyOutgoing, alpha, u.xy), alpha)));
    } else if (page == ALBEDO_TABLE_SHEEN_PAGE) {
      vec3 incoming = sampleCap(u.xy, 1.0);
      albedos.x += sheenLobe(outgoing, incoming, place.y) * incoming.z * TWO_PI;
    } else {
      albedos.xy += vec2(glassOnce(outgoing, facet, reflection, alpha, ior), glassOnce(outgoing, facet, reflection, alpha, 1.0 / ior));
    }
  }
  albedos /= float(sampleCount);
}
