#include "./fogLight.glsl"
#include "./strategies.glsl"

#ifdef HAS_FOG
// Milk is white only after hundreds of scatterings, so those in fog do not count as bounces, unless the limit is 0 or 1.

// Past this many, a walk in a solid takes ever longer strides that each stand for many steps, so that it gets out with its light.
const int EXACT_FOG_SCATTERINGS = 64;
const int MOST_FOG_SCATTERINGS = 384;

// The fog that stopped the path's ray, or 0, and whether that ray sampled a light.
uint stoppingFog = 0u;
bool fogSampledLight = false;
bool isLeavingCloud = false;

float fogStride() {
  return pathMedia.x == AIR ? 1.0 : exp2(float(max(pathFogScatterings - EXACT_FOG_SCATTERINGS, 0)) / 24.0);
}

bool mayScatterInFog() {
  return pathFogScatterings < MOST_FOG_SCATTERINGS && (pathBounces() < scatterings.y || pathMedia.x != AIR && scatterings.y > 1);
}

void countFogScattering() {
  pathScatterings++;
  if (scatterings.y > 1) pathFogScatterings++;
}

// Takes the ray just traced through the fog. Returns whether that stopped it, and if so ends it there, on nothing that glows.
bool crossFog() {
  stoppingFog = 0u;
#ifdef HAS_STRATEGIES
  if (lightSamplesTaken > 0u) return false;
#endif
  float stride = fogStride();
  float stop = rayReach, depth = 0.0;
  vec2 whole = vec2(HUGE, 0.0);
  fogSampledLight = false;
  for (uint i = 0u; i < fogs.y; i++) {
    uint address = fogs.x + i * FOG_TEXELS;
    readFog(address);
    vec2 span = fogSpan(address, partOfMedium(pathMedia.x), rayOrigin, rayDirection, rayReach);
    if (span.y <= span.x) continue;
    whole = vec2(min(whole.x, span.x), max(whole.y, span.y));
    depth += fog_density * (span.y - span.x);
    fogSampledLight = fogSampledLight || fog_isLit != 0u;
    // Each fog has its own try, and the nearest success counts.
    float t = span.x - log(1.0 - fogRandom(4u + i).x) * stride / fog_density;
    if (t < min(span.y, stop)) {
      stop = t;
      stoppingFog = address;
    }
  }
  fogSampledLight = fogSampledLight && stride == 1.0 && lightTree.y != LEAF;
#ifdef HAS_LIGHTS
  if (fogSampledLight && mayScatterInFog() && pathScatterings + 1 >= scatterings.x) aimFromFog(whole, depth);
#endif
  if (stoppingFog == 0u) return false;
  rayReach = stop;
  shadingEmission = vec3(0.0);
  shadingFlags = shadingEmitters = 0u;
  return true;
}

// Turns the path where fog stopped it. Returns the random number for roulette.
float turnInFog() {
  readFog(stoppingFog);
  float stride = fogStride();
  pathThroughput *= pow(max(fog_albedo, TINY), vec3(stride * stride)) * exp(absorptionIn(pathMedia) * rayReach * (1.0 - stride));
  vec3 turn = samplePhase(fogRandom(2u), fog_anisotropy);
  float u = fogRandom(3u).x;
  rayOrigin += rayReach * rayDirection;
  rayDirection = normalize(frameAround(rayDirection) * turn);
  rayReach = HUGE;
  rayPdf = fogSampledLight ? phase(turn.z, fog_anisotropy) : 0.0;
  rayLightNormal = vec3(0.0);
  pathIsSharp = pathSeesThrough = pathCrossedLast = false;
#ifdef HAS_FORWARD
  // Fog only dims light paths.
  pathReach = 0.0;
#endif
  pathIsClouded = pathIsClouded || pathMedia.x != AIR;
  countFogScattering();
  return u;
}

// No light sample gets through smooth glass. So where a path that fog has scattered in a solid comes out into the air, it does so
// diffusely: this turns the surface just loaded into a matte one, met from outside. Returns true if it reflects the path instead.
bool meetCloudSurface() {
#ifdef HAS_SOLIDS
  bool isNew = true;
#ifdef HAS_STRATEGIES
  isNew = lightSamplesTaken == 0u;
#endif
  if (isNew) {
    isLeavingCloud = pathIsClouded && !hitFront && hasFlag(shadingFlags, FLAG_SOLID) && mediaBeyond(pathMedia).x == AIR;
    if (!isLeavingCloud) return false;
    float reflectance = dielectricFresnel(-dot(rayDirection, facingNormal), 1.0 / materialIor);
    if (pathFogScatterings < EXACT_FOG_SCATTERINGS && fogRandom(3u).y < reflectance) {
      rayOrigin = offsetOrigin(false);
      rayDirection = reflect(rayDirection, facingNormal);
      rayReach = HUGE;
      rayPdf = 0.0;
      countFogScattering();
      return true;
    }
    pathFogScatterings++;
    pathMedia = IN_AIR;
    pathIsClouded = false;
    rayDirection = facingNormal;
  }
  if (!isLeavingCloud) return false;
  hitFront = true;
  facingNormal = surfaceNormal;
  shadingNormal = clearcoatNormal = surfaceSmoothNormal;
  shadingFlags &= ~FLAG_SOLID;
  materialColor = sqrt(materialColor);
  materialSheenColor = vec3(0.0);
  materialRoughness = materialIor = materialEta = 1.0;
  materialMetalness = materialTransmission = materialSpecularIntensity = materialClearcoat = materialIridescence = materialDiffuseRoughness = 0.0;
#endif
  return false;
}
#endif
