#include "../bsdf/albedoTable.glsl"
#include "../bsdf/ggx.glsl"
#include "../bsdf/sheen.glsl"

// Integrates the lobes into the table that bsdf/albedoTable.glsl reads.

uniform int sampleCount;

out vec4 albedos;

// `turn` is a share of the circle, from x.
vec3 directionAt(float cosine, float turn) {
  cosine = max(cosine, 1e-3);
  return vec3(sqrt(1.0 - cosine * cosine) * onCircle(turn), cosine);
}

// One sample of the light that a surface keeps in one scattering. An `eta` of 0 reflects it all.
// Also gives the cosine at the facet.
vec2 scatterOnce(vec3 outgoing, vec2 alpha, float eta, vec2 u) {
  vec3 facet = sampleVisibleFacet(outgoing, alpha, u);
  float cosine = dot(outgoing, facet);
  vec3 reflected = reflect(-outgoing, facet);
  float kept = reflected.z > 0.0 ? ggxUnshadowed(outgoing, reflected, alpha) : 0.0;
  if (eta > 0.0) {
    vec3 refracted = refractThrough(outgoing, facet, eta);
    kept = mix(refracted.z < 0.0 ? ggxUnshadowed(outgoing, refracted, alpha) : 0.0, kept, dielectricFresnel(cosine, eta));
  }
  return vec2(kept, cosine);
}

void main() {
  uvec2 texel = uvec2(gl_FragCoord.xy);
  uint page = texel.y / ALBEDO_TABLE_SIZE;
  vec2 place = vec2(texel % ALBEDO_TABLE_SIZE) / float(ALBEDO_TABLE_SIZE - 1u);
  bool stretched = page >= ALBEDO_TABLE_STRETCHED_PAGE;
  bool glass = page >= ALBEDO_TABLE_GLASS_PAGE && !stretched;
  float ior = iorFromGlassPage(float(page) - float(ALBEDO_TABLE_GLASS_PAGE));
  float anisotropy = stretched ? float(page - ALBEDO_TABLE_STRETCHED_PAGE) / float(ALBEDO_TABLE_STRETCHED_PAGES - 1u) : 0.0;
  vec2 alpha = stretchedAlpha(vec2(max(place.y * place.y, 1e-4)), anisotropy);

  // Each turn of the outer loop fills the channels of one viewing direction, or of the mean over all.
  albedos = vec4(0.0);
  int views = stretched ? 4 : page == ALBEDO_TABLE_SHEEN_PAGE ? 1 : 2;
  for (int view = 0; view < views; view++) {
    bool mean = !glass && view > 0 && view == views - 1;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < sampleCount; i++) {
      // A lattice of the golden, silver and bronze ratios.
      vec4 u = fract((float(i) + 0.5) * vec4(1.0 / float(sampleCount), 0.61803399, 0.41421356, 0.30277564));
      vec3 outgoing = mean ? directionAt(sqrt(u.z), u.w) : directionAt(place.x * place.x, 0.125 * float(view));
      if (page == ALBEDO_TABLE_SHEEN_PAGE) {
        vec3 incoming = sampleCap(u.xy, 1.0);
        sum.x += sheenLobe(outgoing, incoming, place.y) * incoming.z * TWO_PI;
      } else {
        vec2 once = scatterOnce(outgoing, alpha, !glass ? 0.0 : view == 0 ? ior : 1.0 / ior, u.xy);
        sum += vec2(glass ? once.x : 1.0 - once.x, once.x * schlickWeight(once.y));
      }
    }
    sum /= float(sampleCount);
    if (page == ALBEDO_TABLE_GGX_PAGE) albedos = mean ? vec4(albedos.xy, sum) : sum.xyxy;
    else albedos += sum.x * vec4(equal(ivec4(view), ivec4(0, 1, 2, 3)));
  }
}
