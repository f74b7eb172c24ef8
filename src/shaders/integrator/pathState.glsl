#include "./camera.glsl"
#include "./media.glsl"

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
// Whether it has only gone through glass, or been reflected within it, and whether its last scattering crossed a surface.
bool pathSeesThrough;
bool pathCrossedLast;
bool pathMetCatcher;
#ifdef HAS_FOG
// How many of its scatterings do not count as bounces, and whether fog in a solid has scattered it since it left the air.
int pathFogScatterings;
bool pathIsClouded;
#endif
// The camera ray's direction.
vec3 viewDirection;
vec3 rayOrigin;
vec3 rayDirection;
float rayReach;
float rayPdf;
vec3 rayLightNormal;
#ifdef HAS_FORWARD
// In the terms of forward/beams.glsl: the reach of its first rough scattering, and the lobe of its last.
float pathReach;
vec2 rayLobe;
#endif

// The shadow ray from the last scattering, if its reach is above zero, and what it brings if nothing stops it.
vec3 shadowOrigin;
vec3 shadowDirection;
float shadowReach;
vec3 shadowRadiance;
int shadowPurpose;

const uint STREAMS_PER_SCATTERING = 3u;
// Further sets of streams, past those of any path.
const uint UNIFORM_STREAMS = 0x20000u;
const uint FOG_STREAMS = 0x30000u;

vec2 pathRandom(uint stream) {
  return sobolPair(pathReversedIndex, pathStream + uint(pathScatterings) * STREAMS_PER_SCATTERING + stream);
}

// The scatterings that count toward the limit.
int pathBounces() {
#ifdef HAS_FOG
  return pathScatterings - pathFogScatterings;
#else
  return pathScatterings;
#endif
}

// Multiplies all light that the path finds. It is not part of the throughput, or clear glass would count as tinted before a backdrop.
vec3 pathColor() {
#ifdef HAS_DISPERSION
  if (pathHasHue) return colorOfHue(pathHue);
#endif
  return vec3(1.0);
}

void clearShadowRay() {
  shadowOrigin = shadowDirection = shadowRadiance = vec3(0.0);
  shadowReach = 0.0;
  shadowPurpose = SHADOW_RAY;
}

// All but its first ray.
void resetPath(uint sampleIndex) {
  pathReversedIndex = reverseBits(sampleIndex);
  pathScatterings = 0;
#ifdef HAS_FOG
  pathFogScatterings = 0;
  pathIsClouded = false;
#endif
  pathThroughput = vec3(1.0);
  pathMedia = IN_AIR;
  pathHue = 0.0;
  pathHasHue = false;
  pathIsSharp = true;
  pathSeesThrough = true;
  pathCrossedLast = pathMetCatcher = false;
  rayPdf = 0.0;
  rayLightNormal = vec3(0.0);
#ifdef HAS_FORWARD
  pathReach = 0.0;
  rayLobe = vec2(0.0);
#endif
}

void startPath(uint sampleIndex) {
  resetPath(sampleIndex);
  rayReach = cameraRay(pathReversedIndex, pathStream, rayOrigin, rayDirection);
  viewDirection = rayDirection;
}
