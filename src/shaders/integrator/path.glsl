#include "../bsdf/bsdf.glsl"
#include "../geometry/traverse.glsl"
#include "./camera.glsl"
#include "./emission.glsl"
#include "./media.glsl"

uniform sampler2D albedoTable;
// Light counts only if it scattered at least x and at most y times.
uniform ivec2 scatterings;
// Always 2. A loop bound that compilers cannot see keeps them from making a second copy of the loop's body.
uniform int two;

// The path being traced, and the ray that it goes on with.
uint pathReversedIndex;
uint pathStream;
int pathScatterings;
vec3 pathThroughput;
uvec4 pathMedia;
// The part of the spectrum that it carries, once glass has parted the colours.
float pathHue;
bool pathHasHue;
// Whether all its scatterings so far were smooth, so that it still shows things as the camera would.
bool pathIsSharp;
vec3 rayOrigin;
vec3 rayDirection;
float rayReach;
float rayPdf;
vec3 rayLightNormal;

// The shadow ray from the last scattering, if its reach is above zero, and what it brings if nothing stops it.
vec3 shadowOrigin;
vec3 shadowDirection;
float shadowReach;
vec3 shadowRadiance;
int shadowPurpose;

// Paths whose throughput is above one over this always go on. Ending them sooner adds more noise than it saves time.
const float SURVIVAL_BOOST = 3.0;

const uint STREAMS_PER_SCATTERING = 3u;

vec2 pathRandom(uint stream) {
  return sobolPair(pathReversedIndex, pathStream + uint(pathScatterings) * STREAMS_PER_SCATTERING + stream);
}

void startPath(uint sampleIndex) {
  pathReversedIndex = reverseBits(sampleIndex);
  pathScatterings = 0;
  pathThroughput = vec3(1.0);
  pathMedia = IN_AIR;
  pathHue = 0.0;
  pathHasHue = false;
  pathIsSharp = true;
  rayReach = cameraRay(pathRandom(0u), rayOrigin, rayDirection);
  rayPdf = 0.0;
  rayLightNormal = vec3(0.0);
}

// Traces the path's ray, then the shadow ray, through one copy of the traversal. Returns the light that the shadow ray brings.
vec3 traceRays(out uint hit, out uint placement, out vec3 point) {
  hit = NOTHING;
  placement = 0u;
  point = vec3(0.0);
  vec3 light = vec3(0.0);
  int rays = shadowReach > 0.0 ? two : 1;
  int ray = 0;
  do {
    bool shadow = ray > 0;
    float reach = shadow ? shadowReach : rayReach;
    uvec2 salt = raySalt(pathStream, pathReversedIndex, pathScatterings, shadow);
    uint foundPlacement;
    vec3 foundPoint;
    uint found = traverse(shadow ? shadowOrigin : rayOrigin, shadow ? shadowDirection : rayDirection, reach,
      shadow ? shadowPurpose : pathScatterings == 0 ? CAMERA_RAY : PATH_RAY, salt, foundPlacement, foundPoint);
    if (shadow) {
      if (found == NOTHING) light = shadowRadiance;
#ifdef HAS_WINDOWS
      light *= windowTint;
#endif
    } else {
      hit = found;
      placement = foundPlacement;
      point = foundPoint;
      rayReach = reach;
    }
  } while (++ray < rays);
  shadowReach = 0.0;
  return light;
}

// The light that reaches the camera from along the ray just traced and from its end. Alpha is the camera ray's coverage.
vec4 gatherEmission(bool hit) {
  bool fromCamera = pathScatterings == 0;
  vec3 radiance = pathThroughput * areaLightsAlong(rayOrigin, rayDirection, rayReach, fromCamera, rayPdf, rayLightNormal, absorptionIn(pathMedia));
  bool covered = fromCamera && (hit || backgroundIntensity >= 0.0 || largest(radiance) > 0.0);
#ifdef HAS_ABSORPTION
  // A ray that escapes a solid came through a hole in the mesh.
  if (hit) pathThroughput *= exp(-absorptionIn(pathMedia) * rayReach);
#endif
  if (pathIsSharp || !hit || !hasFlag(shadingFlags, FLAG_UNLIT)) {
    radiance += pathThroughput * emissionAtEnd(hit, rayOrigin, rayDirection, rayReach, fromCamera, rayPdf, rayLightNormal);
  }
  return vec4(pathScatterings >= scatterings.x ? radiance : vec3(0.0), covered);
}

// Light in a gem can bounce dozens of times before it finds a way out, so glass may take a path this far past the limit.
const int SPARE_GLASS_SCATTERINGS = 48;

// Whether the path may scatter at the surface just loaded. The limits that mean "emitters only" and "direct light" are strict.
bool mayScatter() {
  bool isGlass = materialTransmission * (1.0 - materialMetalness) > 0.5;
  return pathScatterings < scatterings.y + (isGlass && scatterings.y > 1 ? SPARE_GLASS_SCATTERINGS : 0);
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

// Scatters the path at the surface just loaded: sets the shadow ray and the next ray. Returns false if the path ends here.
bool scatter() {
  uvec4 beyond = mediaBeyond(pathMedia);
#ifdef HAS_DISPERSION
  if (!pathHasHue && beyond.x != pathMedia.x && (disperses(beyond.x) || disperses(pathMedia.x))) {
    // The camera uses only the first stream of its three.
    pathThroughput *= sampleHue(sobolSingle(pathReversedIndex, pathStream + 1u), pathHue);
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

  vec3 toLight = vec3(0.0, 0.0, 1.0);
  vec3 lightWeight = vec3(0.0);
  float lightPdf = 0.0, lightReach = 0.0;
  rayLightNormal = shadingNormal;
#ifdef HAS_LIGHTS
#ifdef HAS_ROUGH_GLASS
  if (glassAlpha.x > 0.0 && lobeChances.z > 0.0) rayLightNormal = vec3(0.0);
#endif
  if (lightTree.y != LEAF && bsdfHasRoughLobes() && pathScatterings >= scatterings.x) {
    vec2 u = pathRandom(1u);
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
  shadowRadiance = pathThroughput * lightValue * lightWeight * misWeight(lightPdf, lightScatterPdf);
#ifdef HAS_ABSORPTION
  if (lightReach < HUGE) shadowRadiance *= exp(-absorptionIn(toLight.z < 0.0 ? beyond : pathMedia) * lightReach);
#endif
  aimShadowRay(toLight.z < 0.0, lightReach);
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
  if (crosses) pathMedia = beyond;
  pathIsSharp = pathIsSharp && kind == SCATTER_SMOOTH;

  pathThroughput *= weight;
  float survival = min(SURVIVAL_BOOST * largest(pathThroughput), 1.0);
  pathThroughput /= max(survival, TINY);
  return kind != SCATTER_LOST && choices.x < survival;
}
