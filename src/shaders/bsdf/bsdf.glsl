#include "./glass.glsl"
#include "./opaque.glsl"
#include "./sheen.glsl"

// All lobes together, layered as in glTF: clearcoat over sheen over the base. Directions are in the frame of the normal.

const float CLEARCOAT_HEAD_ON = 0.04;

vec3 bsdfOutgoing;
// The chances of sampling the wide, specular, glass and clearcoat lobes.
vec4 lobeChances;
// The albedos of the sheen and of the clearcoat, toward the viewer.
vec2 layerAlbedos;
mat3 clearcoatFrame;

float clearcoatAlbedo(sampler2D table, vec3 direction) {
  vec2 terms = ggxAlbedoTerms(table, abs(dot(direction, materialClearcoatNormal)), materialClearcoatRoughness).xy;
  return materialClearcoat * singleScatterAlbedo(terms, vec3(CLEARCOAT_HEAD_ON), 1.0).x;
}

float clearcoatFresnel(float cosine) {
  return materialClearcoat * mix(CLEARCOAT_HEAD_ON, 1.0, schlickWeight(cosine));
}

// What gets through the sheen and through the clearcoat. The dimmer of the two ways counts, which keeps reciprocity.
vec2 layerTransmittances(vec2 albedos) {
  return 1.0 - vec2(largest(materialSheenColor), 1.0) * min(albedos, 1.0);
}

// Call once the material is set, before the functions below. `outgoing` has a positive z.
void prepareBsdf(sampler2D table, vec3 outgoing) {
  bsdfOutgoing = outgoing;
  lobeChances = vec4(prepareOpaque(specularTerms(table, outgoing), outgoing.z), 0.0, 0.0);
  layerAlbedos = vec2(0.0);
#ifdef HAS_GLASS
  lobeChances.z = prepareGlass(table, outgoing.z);
#endif
#ifdef HAS_SHEEN
  layerAlbedos.x = sheenAlbedo(table, outgoing.z, materialSheenRoughness);
  lobeChances *= layerTransmittances(layerAlbedos).x;
  lobeChances.x += average(materialSheenColor) * clamp(layerAlbedos.x, 1e-3, 1.0);
#endif
#ifdef HAS_CLEARCOAT
  clearcoatFrame = frameAround(materialClearcoatNormal);
  layerAlbedos.y = clearcoatAlbedo(table, outgoing);
  lobeChances = vec4(lobeChances.xyz * (1.0 - layerAlbedos.y), layerAlbedos.y);
#endif
#if defined(HAS_SPECULAR) || defined(HAS_GLASS) || defined(HAS_CLEARCOAT)
  lobeChances /= max(dot(lobeChances, vec4(1.0)), TINY);
#else
  lobeChances = vec4(1.0, 0.0, 0.0, 0.0);
#endif
}

// False where every lobe is smooth, so that sampling a light is pointless.
bool bsdfHasRoughLobes() {
  return lobeChances.x > 0.0 || materialRoughness >= SMOOTH_ROUGHNESS || (lobeChances.w > 0.0 && materialClearcoatRoughness >= SMOOTH_ROUGHNESS);
}

// The lobes that are not smooth, times the cosine, and the density with which `sampleBsdf` picks `incoming` through them.
vec3 evaluateBsdf(sampler2D table, vec3 incoming, out float pdf) {
  vec3 value = vec3(0.0);
  float cosIn = max(incoming.z, 0.0);
  float lobePdf, facetCosine;
  pdf = 0.0;
  if (incoming.z > 0.0) {
    value = wideLobes(table, bsdfOutgoing, incoming) * cosIn;
    pdf = lobeChances.x * cosIn * INV_PI;
#if defined(HAS_SPECULAR) && defined(HAS_ROUGH)
    value += evaluateSpecular(bsdfOutgoing, incoming, lobePdf);
    pdf += lobeChances.y * lobePdf;
#endif
  }
#ifdef HAS_ROUGH_GLASS
  if (glassAlpha.x > 0.0 && lobeChances.z > 0.0) {
    value += evaluateRoughGlass(bsdfOutgoing, incoming, lobePdf);
    pdf += lobeChances.z * lobePdf;
  }
#endif

  // Light that crosses the surface meets the layers on one side only.
  vec2 albedos = layerAlbedos;
#ifdef HAS_SHEEN
  if (incoming.z > 0.0) albedos.x = max(albedos.x, sheenAlbedo(table, cosIn, materialSheenRoughness));
  value *= layerTransmittances(albedos).x;
  // The sheen's own albedo passes 1 at grazing angles.
  value += materialSheenColor * sheenLobe(bsdfOutgoing, vec3(incoming.xy, cosIn), materialSheenRoughness) * cosIn / max(albedos.x, 1.0);
#endif
#ifdef HAS_CLEARCOAT
  if (incoming.z > 0.0) albedos.y = max(albedos.y, clearcoatAlbedo(table, incoming));
  value *= layerTransmittances(albedos).y;
#ifdef HAS_ROUGH
  if (incoming.z > 0.0) {
    float coat = evaluateGgx(bsdfOutgoing * clearcoatFrame, incoming * clearcoatFrame, alphaOf(materialClearcoatRoughness), lobePdf, facetCosine);
    value += coat * clearcoatFresnel(facetCosine);
    pdf += lobeChances.w * lobePdf;
  }
#endif
#endif
  return value;
}

const int SCATTER_LOST = 0;
const int SCATTER_ROUGH = 1;
const int SCATTER_SMOOTH = 2;

// Picks an incoming direction and says what kind it is. For a smooth lobe `smoothWeight` is the finished weight;
// for a rough one the weight is `evaluateBsdf` over its pdf. `side` chooses between reflecting and crossing glass,
// and between forward and backward reflection.
int sampleBsdf(vec2 u, float side, out vec3 incoming, out vec3 smoothWeight) {
  smoothWeight = vec3(0.0);
#if defined(HAS_SPECULAR) || defined(HAS_GLASS) || defined(HAS_CLEARCOAT)
  vec3 ends = vec3(lobeChances.x, lobeChances.x + lobeChances.y, lobeChances.x + lobeChances.y + lobeChances.z);
  int lobe = int(u.x >= ends.x) + int(u.x >= ends.y) + int(u.x >= ends.z);
  vec2 span = lobe == 0 ? vec2(0.0, lobeChances.x) : lobe == 1 ? vec2(ends.x, lobeChances.y) : lobe == 2 ? vec2(ends.y, lobeChances.z) : vec2(ends.z, lobeChances.w);
  u.x = min((u.x - span.x) / max(span.y, TINY), BELOW_ONE);
  if (lobe != 0) {
    mat3 frame = mat3(1.0);
    vec3 outgoing = bsdfOutgoing;
    vec2 alpha = specularAlpha;
#ifdef HAS_RETROREFLECTION
    if (lobe == 1 && side < materialRetroreflectivity) outgoing = mirroredView(outgoing);
#endif
#ifdef HAS_GLASS
    if (lobe == 2) alpha = glassAlpha;
#endif
#ifdef HAS_CLEARCOAT
    if (lobe == 3) {
      frame = clearcoatFrame;
      alpha = alphaOf(materialClearcoatRoughness);
    }
#endif
    vec3 facet = frame[2];
#ifdef HAS_ROUGH
    if (alpha.x > 0.0) facet = frame * sampleVisibleFacet(outgoing * frame, alpha, u);
#else
    alpha = vec2(0.0);
#endif
    float cosine = dot(outgoing, facet);
    bool reflects = true;
    incoming = reflect(-outgoing, facet);
#ifdef HAS_SPECULAR
    smoothWeight = specularFresnel(cosine);
#endif
#ifdef HAS_GLASS
    if (lobe == 2) {
      float chance;
      vec3 fresnel = glassFresnel(cosine);
      reflects = side < average(fresnel);
      smoothWeight = glassResponse(fresnel, reflects, chance);
      smoothWeight /= max(chance, TINY);
      if (!reflects) incoming = transmittedDirection(bsdfOutgoing, facet);
    }
#endif
    vec2 transmittances = layerTransmittances(layerAlbedos);
    smoothWeight *= transmittances.x * transmittances.y;
#ifdef HAS_CLEARCOAT
    if (lobe == 3) smoothWeight = vec3(clearcoatFresnel(cosine));
#endif
    smoothWeight /= max(span.y, TINY);
    if (span.y == 0.0 || reflects != (incoming.z > 0.0) || reflects != (dot(incoming, frame[2]) > 0.0)) return SCATTER_LOST;
    return alpha.x > 0.0 ? SCATTER_ROUGH : SCATTER_SMOOTH;
  }
#endif
  incoming = sampleCosineHemisphere(u);
  return SCATTER_ROUGH;
}
