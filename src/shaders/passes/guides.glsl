#include "../bsdf/fresnel.glsl"
#include "../integrator/backdrop.glsl"
#include "../integrator/emission.glsl"
#include "../integrator/fog.glsl"
#include "./glints.glsl"
#include "./guide.glsl"
#include "./localLight.glsl"

// Albedo, normal and depth at the first surface that blurs light, so that detail in mirrors and behind glass survives.
// The albedo also holds what a polished coat on that surface reflects, which few samples would see.
// The rays are those of the first samples of the trace pass, so the albedo has the same aliasing as the light.

uniform uint sampleCount;
// Guides of the samples before these, which are added to.
uniform usampler2D earlierGuides;
uniform uint earlierCount;
// What a pixel with a glint may go on to.
uniform uint mostCount;
// Marks the pixels that keep the guides they have.
uniform sampler2D plain;

out uvec4 guide;

const int MOST_SMOOTH_SCATTERINGS = 6;
// A reflection this sharp still shows its surroundings.
const float SHARP_ROUGHNESS = 0.12;
// In albedo. A fainter one is not worth its shadow ray.
const float LEAST_GLINT = 0.005;
// Of a pixel's albedo, held by one ray.
const float GLINT_SHARE = 0.04;
// Before the backdrop, it stands for what the glass reflects.
const float GLASS_ALBEDO = 0.2;
// Less would be rounded to none, and the glass made opaque.
const float LEAST_GLASS_OPENNESS = 0.07;
// For one pixel, as in `largestBatch`.
const uint MOST_RAYS = 512u;

// How much of its detail a point keeps, this share of the way from the near plane to the far one.
// What a lens blurs is as noisy in the guides as in the light, so it is left out of them, to be filtered with the light.
float focusAt(float share) {
#ifdef HAS_LENS
  float depth = lensDepths.x + share * viewDepth;
  float blur = length(lensY) * abs(depth / lensDepths.y - 1.0) / (length(originFromPixel[1]) + depth * length(directionFromPixel[1]));
  return 1.0 - smoothstep(0.8, 2.5, blur);
#else
  return 1.0;
#endif
}

// Sums over the samples, and the most that one ray has added to the second.
vec3 albedo;
float mirrored, brightest = 0.0;

void addMirrored(vec3 value) {
  albedo += value;
  mirrored += average(value);
  brightest = max(brightest, average(value));
}

void addShine(vec3 value) {
  addMirrored(value);
  shine += value;
}

// Of the last reflection that was followed.
float followedRoughness = 0.0;

// Where the surface just loaded has a sharp reflection over its base, turns the path along that.
// Returns whether it did, and takes what that reflects out of the albedo.
bool followCoat() {
  // On a small round thing, one pixel takes in more directions than a rougher lobe does.
  float limit = max(SHARP_ROUGHNESS, sqrt(0.25 * min(surfaceCurvature * pixelSizeAt(surfacePosition), 0.3)));
  vec2 sharpness = 1.0 - smoothstep(limit, 1.5 * limit, vec2(materialClearcoatRoughness, materialRoughness));
  bool isCoat = sharpness.x * materialClearcoat > 0.0;
  vec4 reflectance = isCoat ? sharpness.x * coatReflectance() : sharpness.y * baseReflectance();
  if (reflectance.a == 0.0 || typicalRadiance == 0.0) return false;
  vec3 normal = isCoat ? clearcoatNormal : shadingNormal;
  albedo -= pathThroughput * reflectance.rgb;
  followedRoughness = isCoat ? materialClearcoatRoughness : materialRoughness;
  pathThroughput *= reflectanceAt(reflectance, -dot(rayDirection, normal)) / max(typicalRadiance, 1e-20);
  rayDirection = reflect(rayDirection, normal);
  rayOrigin = offsetOrigin(false);
  pathCrossedLast = false;
  return true;
}

// Of the surface just loaded. Rough glass may show the backdrop. So may a half-clear surface, of which a few rays would tell too little.
float surfaceOpenness() {
  float openness = glassShowsBackdrop && materialTransmission > 0.0 ? max(materialTransmission, LEAST_GLASS_OPENNESS) : 0.0;
#ifdef HAS_HOLES
  readPart(surfacePart);
  if (hasFlag(part_flags, FLAG_BLENDED)) openness = clamp(20.0 * (1.0 - stoppingOpacity), openness, 1.0);
#endif
  return openness;
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  guide = earlierCount > 0u ? texelFetch(earlierGuides, pixel, 0) : uvec4(0u);
  if (earlierCount > 0u && texelFetch(plain, pixel, 0).r > 0.5) return;

  float count = float(earlierCount), hits = guide.w == 0u ? 0.0 : count, focus = 1.0;
  albedo = count * (guideAlbedo(guide) - LEAST_ALBEDO);
  mirrored = guideMirrored(guide) * average(albedo);
  vec3 normal = count * guideNormal(guide);
  float gloss = count * guideGloss(guide), openness = count * guideOpenness(guide);
  float depth = hits * guideDepth(guide), slope = hits * guideSlope(guide);

  pathStream = pixelStream();
  pathScatterings = 0;
  clearShadowRay();
  uint started = earlierCount, wanted = earlierCount + sampleCount, rays = 0u;
  bool isInCoat = false, isPatterned = guideIsPatterned(guide);
  do {
    bool isShadow = false;
#ifdef HAS_GLINTS
    isShadow = shadowReach > 0.0;
#endif
    bool fromCamera = pathScatterings == 0 && !isShadow;
    if (fromCamera) startPath(started++);
    else rayReach = isShadow ? shadowReach : HUGE;
    float fullReach = rayReach;
    uint placement;
    vec3 point;
    // All pixels pass through a half-clear surface alike, or its grain would be kept as detail. One sample would hide what is behind.
    uvec2 salt = raySalt(sampleCount > 1u ? 0u : pathStream, pathReversedIndex, pathScatterings, false);
    int purpose = isShadow ? PUNCTUAL_SHADOW_RAY : fromCamera ? CAMERA_RAY : PATH_RAY;
    uint found = traverse(isShadow ? shadowOrigin : rayOrigin, isShadow ? shadowDirection : rayDirection, rayReach, purpose, salt, placement, point);
    bool hit = found != NOTHING;
    rays++;
    if (isShadow) {
      shadowReach = 0.0;
      if (hit) continue;
      if (probedLights > 0) probedRadiance += average(shadowRadiance);
      else addShine(shadowRadiance);
      continue;
    }
    if (fromCamera) {
      focus = focusAt(rayReach / fullReach);
      pathThroughput *= focus;
#ifdef HAS_FOG
      // Or the fog's own light would be given the pattern of what lies behind it.
      pathThroughput *= fogTransmittance(0u, IN_AIR, rayOrigin, rayDirection, rayReach);
#endif
      albedo += 0.5 * (1.0 - pathThroughput);
      openness += 0.5 * (1.0 - average(pathThroughput));
    }
    loadSurface(found, placement, point);
    loadShading(rayDirection);
    vec3 emission = emissionAtEnd(hit, rayOrigin, rayDirection, rayReach, fromCamera, 0.0, vec3(0.0));
    bool seesBackdrop = !hit && leadsToBackdrop(pathCrossedLast, rayDirection);
    if (seesBackdrop) {
      emission = vec3(0.0);
      albedo += seeBackground(pathThroughput, emission).rgb + GLASS_ALBEDO * pathThroughput;
      openness += max(average(pathThroughput), LEAST_GLASS_OPENNESS);
    }
    if (!hit && fromCamera) openness += average(pathThroughput);
#ifdef HAS_GLINTS
    if (!hit && !fromCamera && findsSunAgain(followedRoughness)) emission = vec3(0.0);
#endif
    emission += areaLightsAlong(rayOrigin, rayDirection, rayReach, fromCamera, 0.0, vec3(0.0), vec3(0.0));
    if (isInCoat) shine += pathThroughput * emission;
    // A reflected surface is taken to be lit like the one that reflects it.
    if (isInCoat && hit) emission += typicalRadiance * materialColor;
    addMirrored(pathThroughput * emission);

    float cosine = -dot(rayDirection, shadingNormal);
    if (hit && fromCamera) {
      depth += rayReach;
      slope += pixelSizeAt(surfacePosition) / (rayReach * max(-dot(rayDirection, facingNormal), 0.05));
      hits += 1.0;
      readPart(surfacePart);
      isPatterned = isPatterned || hasFlag(part_flags, FLAG_VERTEX_COLORS) || distance(materialColor, part_color * surfaceTint) > 1e-3;
    }

    uvec4 beyond = mediaBeyond(pathMedia);
#ifdef HAS_SOLIDS
    refractBetween(pathMedia.x, beyond.x, 0.0);
#endif
    bool isGlass = isGlassy();
#ifdef HAS_FOG
    // Milk and jade show nothing of what is behind them.
    if (isGlass && isClouded(beyond)) {
      isGlass = false;
      materialColor = vec3(1.0);
    }
#endif
#ifdef HAS_ANISOTROPY
    materialRoughness = max(materialRoughness, materialAnisotropy);
#endif
#ifdef HAS_GLINTS
    float glintReach;
    shadowRadiance = pathThroughput * aimAtGlints(glintReach) / (isInCoat ? 1.0 : max(typicalRadiance, 1e-20));
    if (hit && typicalRadiance > 0.0 && largest(shadowRadiance) > LEAST_GLINT) shadowReach = glintReach;
#endif
    if (isInCoat) {
      isInCoat = false;
      pathScatterings = 0;
    } else if (hit && materialRoughness < SHARP_ROUGHNESS && (isGlass || materialMetalness > 0.9) && pathScatterings < MOST_SMOOTH_SCATTERINGS) {
      bool crosses = isGlass && dielectricFresnel(cosine, materialEta) < 0.5;
      if (!crosses) rayDirection = reflect(rayDirection, shadingNormal);
      else if (!materialIsThin) rayDirection = normalize(refractThrough(-rayDirection, shadingNormal, materialEta));
      rayOrigin = offsetOrigin(crosses);
      if (crosses) pathMedia = beyond;
      pathSeesThrough = pathSeesThrough && isGlass;
      pathCrossedLast = crosses;
      followedRoughness = crosses ? 0.0 : materialRoughness;
      pathThroughput *= isGlass && !materialIsThin ? sqrt(materialColor) : materialColor;
      pathScatterings++;
    } else {
      float polish = max(materialMetalness, max(materialTransmission, 0.5 * materialSpecularIntensity)) * (1.0 - materialRoughness);
      gloss += pathScatterings > 0 ? 1.0 : hit ? 0.8 * max(polish, 0.6 * materialClearcoat * (1.0 - materialClearcoatRoughness)) : 0.0;
      if (hit) {
        if (fromCamera) placeProbe();
        openness += average(pathThroughput) * surfaceOpenness();
        albedo += pathThroughput * (materialColor + 0.1 * materialSheenColor + COAT_ALBEDO * (materialSpecularIntensity * (1.0 - materialMetalness) + materialClearcoat));
        normal += focus * mix(shadingNormal, clearcoatNormal, 0.5 * materialClearcoat);
#if defined(HAS_SPECULAR) || defined(HAS_CLEARCOAT)
        isInCoat = followCoat();
#endif
      }
      pathScatterings = isInCoat ? pathScatterings + 1 : 0;
    }
    // A glint that few samples have found is not known well, so its pixel takes twice as many.
    if (started == wanted && wanted < mostCount && brightest > GLINT_SHARE * average(albedo) && rays < MOST_RAYS / 2u) wanted *= 2u;
  } while (pathScatterings > 0 || shadowReach > 0.0 || started < wanted || probeNextLight());
  addMirrored((localGain() - 1.0) * shine);

  count = float(started);
  hits = max(hits, 1.0);
  albedo = max(albedo, 0.0);
  guide = packGuide(vec4(albedo, min(openness, count)) / count, min(mirrored / max(average(albedo), TINY), 1.0), normal / count, depth / hits, min(slope / hits, 1.0), min(gloss / count, 1.0), isPatterned);
}
