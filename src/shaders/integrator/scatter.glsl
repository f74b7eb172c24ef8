#include "../bsdf/bsdf.glsl"
#include "./backdrop.glsl"
#include "./emission.glsl"
#include "./fogScatter.glsl"
#include "./strategies.glsl"

uniform sampler2D albedoTable;

// Paths whose throughput is above one over this always go on. Ending them sooner adds more noise than it saves time.
const float SURVIVAL_BOOST = 3.0;

// Light in a gem can bounce dozens of times before it finds a way out, so glass may take a path this far past the limit.
const int SPARE_GLASS_SCATTERINGS = 48;

// Whether the path may scatter at the surface just loaded. The limits that mean "emitters only" and "direct light" are strict.
bool mayScatter() {
  bool isGlass = materialTransmission * (1.0 - materialMetalness) > 0.5;
  return pathBounces() < scatterings.y + (isGlass && scatterings.y > 1 ? SPARE_GLASS_SCATTERINGS : 0);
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

// Russian roulette. Returns whether the path goes on.
bool survives(float u) {
#ifdef HAS_NO_ROULETTE
  return largest(pathThroughput) > 0.0;
#else
  float survival = min(SURVIVAL_BOOST * largest(pathThroughput), 1.0);
  pathThroughput /= max(survival, TINY);
  return u < survival;
#endif
}

// Scatters the path at the surface just loaded: sets the shadow ray and the next ray. Returns false if the path ends here.
bool scatter() {
#ifdef HAS_FOG
  if (meetCloudSurface()) return true;
#endif
  uvec4 beyond = mediaBeyond(pathMedia);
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

  vec2 choices = pathRandom(2u);
  vec3 incoming, weight;
  int kind = sampleBsdf(pathRandom(0u), choices.y, incoming, weight);
#ifdef HAS_STRATEGIES
  float uniformPdf = scatterUniformly(pathRandom(0u).x, kind, incoming);
#endif

  vec3 toLight = vec3(0.0, 0.0, 1.0);
  vec3 lightWeight = vec3(0.0);
  float lightPdf = 0.0, lightReach = 0.0;
  rayLightNormal = shadingNormal;
#ifdef HAS_LIGHTS
#ifdef HAS_ROUGH_GLASS
  if (glassAlpha.x > 0.0 && lobeChances.z > 0.0) rayLightNormal = vec3(0.0);
#endif
  if (lightTree.y != LEAF && bsdfHasRoughLobes() && pathScatterings >= scatterings.x) {
#ifdef HAS_STRATEGIES
    vec2 u = lightRandom();
#else
    vec2 u = pathRandom(1u);
#endif
    float chance;
    vec3 position = offsetOrigin(false);
    uint light = walkLightTree(position, rayLightNormal, ANY_RANK, u.x, chance);
    lightWeight = sampleLight(light, position, 2.0 * surfaceError, u, shadowDirection, lightReach, lightPdf) / max(chance, TINY);
    shadowPurpose = lightPdf == PUNCTUAL_PDF ? PUNCTUAL_SHADOW_RAY : SHADOW_RAY;
    lightPdf *= chance;
    toLight = shadowDirection * frame;
  }
#endif

  // One copy of the lobes serves both directions.
  vec3 lightValue = vec3(0.0), value = vec3(0.0);
  float lightScatterPdf = 0.0, pdf = 0.0;
#if defined(HAS_LIGHTS) && (defined(HAS_ROUGH) || defined(HAS_SHEEN) || defined(HAS_ROUGH_DIFFUSE) || defined(HAS_IRIDESCENCE))
  int turn = 0;
  do {
    lightValue = value;
    lightScatterPdf = pdf;
    value = evaluateBsdf(albedoTable, turn == 0 ? toLight : incoming, pdf);
  } while (++turn < two);
#else
  // With only Lambert left to evaluate, a loop would be larger than its body.
  lightValue = evaluateBsdf(albedoTable, toLight, lightScatterPdf);
  value = evaluateBsdf(albedoTable, incoming, pdf);
#endif

#ifdef HAS_LIGHTS
  shadowRadiance = pathThroughput * pathColor() * lightValue * lightWeight * lightShare(lightPdf, lightScatterPdf, shadowPurpose == PUNCTUAL_SHADOW_RAY);
#ifdef HAS_ABSORPTION
  if (lightReach < HUGE) shadowRadiance *= exp(-absorptionIn(toLight.z < 0.0 ? beyond : pathMedia) * lightReach);
#endif
#ifdef HAS_FOG
  shadowRadiance *= fogTransmittance(0u, toLight.z < 0.0 ? beyond : pathMedia, surfacePosition, shadowDirection, lightReach);
#endif
  bool hidden = lightReach == HUGE && shadowPurpose == SHADOW_RAY && leadsToBackdrop(toLight.z < 0.0, shadowDirection);
  if (!hidden) aimShadowRay(toLight.z < 0.0, lightReach);
#endif
#ifdef HAS_STRATEGIES
  shadowRadiance /= float(lightSamples);
  if (staysAtHit()) return true;
  if (uniformPdf > 0.0) pdf = uniformPdf;
#endif

  if (kind == SCATTER_ROUGH) weight = value / max(pdf, TINY);
  rayPdf = kind == SCATTER_ROUGH ? pdf : 0.0;
  rayDirection = normalize(frame * incoming);
  bool crosses = incoming.z < 0.0;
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
  pathIsSharp = pathIsSharp && kind == SCATTER_SMOOTH;

  pathThroughput *= weight;
  return survives(choices.x) && kind != SCATTER_LOST;
}
