#include "../bsdf/bsdf.glsl"
#include "./pathState.glsl"

// The steps of scattering at the surface just loaded that paths from the camera and from the lights have in common.

uniform sampler2D albedoTable;

// Light in a gem can bounce dozens of times before it finds a way out, so glass may take a path this far past the limit.
const int SPARE_GLASS_SCATTERINGS = 48;

// The limits that mean "emitters only" and "direct light" are strict.
bool mayScatter() {
  return pathBounces() < scatterings.y + (isGlassy() && scatterings.y > 1 ? SPARE_GLASS_SCATTERINGS : 0);
}

// Counts the scattering and prepares the lobes. Returns their frame.
mat3 prepareScattering(out uvec4 beyond) {
  beyond = mediaBeyond(pathMedia);
#ifdef HAS_DISPERSION
  if (!pathHasHue && beyond.x != pathMedia.x && (disperses(beyond.x) || disperses(pathMedia.x))) {
    // The camera uses only the first and last of its three streams.
    pathHue = HUE_RANGE * (2.0 * sobolSingle(pathReversedIndex, pathStream + 1u) - 1.0);
    pathHasHue = true;
  }
#endif
#ifdef HAS_SOLIDS
  refractBetween(pathMedia.x, beyond.x, pathHue);
#endif

  pathScatterings++;
#if defined(HAS_GLASS) && defined(HAS_SMOOTH_NORMALS)
  // Total reflection about smooth normals can settle into an endless orbit, which darkens a rim. True facets let light out.
  bool trapped = pathScatterings > 8 && materialTransmission > 0.0 && refractedCosine(dot(rayDirection, shadingNormal), materialEta) == 0.0;
  if (trapped) shadingNormal = facingNormal;
#endif
  mat3 frame = shadingFrame();
  vec3 outgoing = -rayDirection * frame;
  outgoing.z = max(outgoing.z, 1e-6);
  materialClearcoatNormal = clearcoatNormal * frame;
  prepareBsdf(albedoTable, outgoing);
  return frame;
}

// One copy of the lobes serves every direction: a photon's if `withPhoton`, the shadow ray's and the next ray's. Each value's w is its pdf.
void evaluateLobes(bool withPhoton, vec3 toPhoton, vec3 toShadow, vec3 incoming, out vec4 photonValue, out vec4 shadowValue, out vec4 value) {
  photonValue = shadowValue = value = vec4(0.0);
#if defined(HAS_LIGHTS) && (defined(HAS_ROUGH) || defined(HAS_SHEEN) || defined(HAS_ROUGH_DIFFUSE) || defined(HAS_IRIDESCENCE))
  int turn = -int(withPhoton);
  do {
    photonValue = shadowValue;
    shadowValue = value;
    float pdf;
    value.rgb = evaluateBsdf(albedoTable, turn < 0 ? toPhoton : turn == 0 ? toShadow : incoming, pdf);
    value.w = pdf;
  } while (++turn < two);
#else
  // With only Lambert left to evaluate, a loop would be larger than its body.
  vec3 pdfs;
#ifdef HAS_PHOTONS
  photonValue.rgb = evaluateBsdf(albedoTable, toPhoton, pdfs.x);
#endif
  shadowValue.rgb = evaluateBsdf(albedoTable, toShadow, pdfs.y);
  value.rgb = evaluateBsdf(albedoTable, incoming, pdfs.z);
  shadowValue.w = pdfs.y;
  value.w = pdfs.z;
#endif
}

// Sets the shadow ray, unless the light is on the wrong side of the surface.
void aimShadowRay(bool crosses, float reach) {
  vec3 lift;
  if (crosses == (dot(shadowDirection, horizonFor(shadowDirection, lift)) > 0.0) || largest(shadowRadiance) <= 0.0) return;
  shadowOrigin = offsetOrigin(crosses) + lift;
  shadowReach = reach;
#ifdef HAS_SMOOTH_NORMALS
  if (reach < HUGE) {
    vec3 toEnd = shadowDirection * reach - lift;
    shadowReach = reach > 0.0 ? length(toEnd) : 0.0;
    shadowDirection = safeNormalize(toEnd);
  }
#endif
}

// Sets the next ray. `pdf` is 0 for a smooth lobe.
void leaveSurface(vec3 direction, bool crosses, float pdf, uvec4 beyond) {
  rayPdf = pdf;
  rayDirection = normalize(direction);
  vec3 lift = vec3(0.0);
#ifdef HAS_SHADING_NORMALS
  // A shading normal can send light to the wrong side of the surface. Mirroring it back keeps its energy.
  vec3 horizon = horizonFor(rayDirection, lift);
  if (crosses == (dot(rayDirection, horizon) > 0.0)) {
    rayDirection = reflect(rayDirection, horizon);
    rayPdf = 0.0;
  }
#endif
  rayOrigin = offsetOrigin(crosses) + lift;
  rayReach = HUGE;
  pathSeesThrough = pathSeesThrough && (crosses || hasFlag(shadingFlags, FLAG_SOLID) && !hitFront);
  pathCrossedLast = crosses;
  if (crosses) pathMedia = beyond;
}
