#include "./fresnel.glsl"
#include "./ggx.glsl"

// passes/albedoTable.glsl fills the table from the lobes themselves.
// Across a page runs the square root of the cosine, and up it the roughness.

// The glass pages cover indices from 1 to 4, closest together near 1, where the albedo changes fastest.
float glassPageFromIor(float ior) { return sqrt(clamp((ior - 1.0) / 3.0, 0.0, 1.0)) * float(ALBEDO_TABLE_GLASS_PAGES - 1u); }
float iorFromGlassPage(float page) { return 1.001 + 3.0 * square(page / float(ALBEDO_TABLE_GLASS_PAGES - 1u)); }

vec4 readAlbedoPage(sampler2D table, float page, float cosine, float roughness) {
  const float SIZE = float(ALBEDO_TABLE_SIZE);
  vec2 uv = (0.5 + (SIZE - 1.0) * vec2(safeSqrt(cosine), roughness)) / SIZE;
  return textureLod(table, vec2(uv.x, (page + uv.y) / float(ALBEDO_TABLE_PAGES)), 0.0);
}

// Blends between the pages of a section.
vec4 readAlbedoPages(sampler2D table, uint first, uint count, float page, float cosine, float roughness) {
  float below = min(floor(page), float(count - 2u));
  return mix(readAlbedoPage(table, float(first) + below, cosine, roughness), readAlbedoPage(table, float(first) + below + 1.0, cosine, roughness), page - below);
}

// x: the light that one scattering off white GGX loses. y: the albedo of its Schlick weight. zw: their means over the hemisphere.
vec4 ggxAlbedoTerms(sampler2D table, float cosine, float roughness) {
  vec4 terms = vec4(0.0, schlickWeight(cosine), 0.0, MEAN_SCHLICK_WEIGHT);
#ifdef HAS_ROUGH
  if (roughness >= SMOOTH_ROUGHNESS) terms = readAlbedoPage(table, float(ALBEDO_TABLE_GGX_PAGE), cosine, roughness);
#endif
  return terms;
}

// The same for a stretched lobe. Its pages hold the loss when looking along x, diagonally and along y, and the mean loss.
vec4 stretchedAlbedoTerms(sampler2D table, vec3 direction, float roughness, float anisotropy) {
  float page = anisotropy * float(ALBEDO_TABLE_STRETCHED_PAGES - 1u);
  vec4 losses = readAlbedoPages(table, ALBEDO_TABLE_STRETCHED_PAGE, ALBEDO_TABLE_STRETCHED_PAGES, page, direction.z, roughness);
  // The loss follows the lobe's width as seen from this side, so that is what the three are blended by.
  vec2 alpha = stretchedAlpha(alphaOf(roughness), anisotropy);
  vec3 widths = vec3(alpha.x, length(alpha) * sqrt(0.5), alpha.y);
  float width = length(alpha * safeNormalize(vec3(direction.xy + 1e-9, 0.0)).xy);
  float evenRoughness = sqrt(widths.y);
  // Toward the horizon, masking sets in at ever smaller widths.
  widths /= widths + direction.z;
  width /= width + direction.z;
  vec2 toEnd = width > widths.y ? vec2(widths.x, losses.x) : vec2(widths.z, losses.z);
  float loss = mix(losses.y, toEnd.y, min(abs(width - widths.y) / max(abs(toEnd.x - widths.y), 1e-6), 1.0));
  vec4 even = ggxAlbedoTerms(table, direction.z, evenRoughness);
  return vec4(loss, min(even.y, 1.0 - loss), losses.w, even.w);
}

// The albedo of one scattering, from a pair of those terms.
vec3 singleScatterAlbedo(vec2 terms, vec3 headOn, float grazing) {
  return headOn * (1.0 - terms.x - terms.y) + grazing * terms.y;
}

float sheenAlbedo(sampler2D table, float cosine, float roughness) {
  return readAlbedoPage(table, float(ALBEDO_TABLE_SHEEN_PAGE), cosine, roughness).x;
}

// The light that one scattering at rough glass reflects or lets through.
float glassAlbedo(sampler2D table, float cosine, float roughness, float eta) {
  vec4 both = readAlbedoPages(table, ALBEDO_TABLE_GLASS_PAGE, ALBEDO_TABLE_GLASS_PAGES, glassPageFromIor(max(eta, 1.0 / eta)), cosine, roughness);
  return eta > 1.0 ? both.x : both.y;
}
