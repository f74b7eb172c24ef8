#include "./fresnel.glsl"

// passes/albedoTable.glsl fills the table from the lobes themselves.
// Across a page runs the square root of the cosine, and up it the roughness.

// The glass pages cover indices from 1 to 4, closest together near 1, where the albedo changes fastest.
float glassPageFromIor(float ior) { return sqrt(clamp((ior - 1.0) / 3.0, 0.0, 1.0)) * float(ALBEDO_TABLE_GLASS_PAGES - 1u); }
float iorFromGlassPage(float page) { return 1.001 + 3.0 * square(page / float(ALBEDO_TABLE_GLASS_PAGES - 1u)); }

vec4 readAlbedoPage(sampler2D table, float page, float cosine, float roughness) {
  const float SIZE = float(ALBEDO_TABLE_SIZE);
  vec2 uv = (0.5 + (SIZE - 1.0) * vec2(safeSqrt(cosine), roughness)) / SIZE;
  return textureLod(table, vec2(uv.x, (page + uv.y) / float(ALBEDO_TABLE_GLASS_PAGE + ALBEDO_TABLE_GLASS_PAGES)), 0.0);
}

// x: the light that one scattering off white GGX loses. y: the albedo of its Schlick weight. zw: their means over the hemisphere.
vec4 ggxAlbedoTerms(sampler2D table, float cosine, float roughness) {
  vec4 terms = vec4(0.0, schlickWeight(cosine), 0.0, MEAN_SCHLICK_WEIGHT);
#ifdef HAS_ROUGH
  if (roughness >= SMOOTH_ROUGHNESS) terms = readAlbedoPage(table, float(ALBEDO_TABLE_GGX_PAGE), cosine, roughness);
#endif
  return terms;
}

// The albedo of one scattering, from a pair of those terms.
float singleScatterAlbedo(vec2 terms, float headOn, float grazing) {
  return headOn * (1.0 - terms.x - terms.y) + grazing * terms.y;
}

float sheenAlbedo(sampler2D table, float cosine, float roughness) {
  return readAlbedoPage(table, float(ALBEDO_TABLE_SHEEN_PAGE), cosine, roughness).x;
}

// The light that one scattering at rough glass reflects or lets through.
float glassAlbedo(sampler2D table, float cosine, float roughness, float eta) {
  float page = glassPageFromIor(max(eta, 1.0 / eta));
  float below = min(floor(page), float(ALBEDO_TABLE_GLASS_PAGES - 2u));
  float first = float(ALBEDO_TABLE_GLASS_PAGE) + below;
  vec2 both = mix(readAlbedoPage(table, first, cosine, roughness).xy, readAlbedoPage(table, first + 1.0, cosine, roughness).xy, page - below);
  return eta > 1.0 ? both.x : both.y;
}
