#include "../geometry/heap.glsl"
#include "../math/equirect.glsl"
#include "../sampling/warps.glsl"

uniform sampler2D environmentMap;
uniform sampler2D backgroundMap;
uniform mat3 environmentFromWorld;
uniform mat3 backgroundFromWorld;
uniform float environmentIntensity;
// Negative where the camera sees no map.
uniform float backgroundIntensity;
// The address of a quadtree of chances over the map, its number of levels, and the environment's rank in the light tree.
// No levels means that it is too even to be worth a shadow ray. Each texel holds four quarters; levels follow each other, row by row.
uniform uvec3 environmentTable;
// The address and count of the ambient and hemisphere lights.
uniform uvec2 hemispheres;

float environmentPdf(vec2 uv, vec3 direction) {
  uint levels = environmentTable.y;
  uint side = 1u << levels;
  uvec2 cell = uvec2(min(ivec2(uv * float(side)), int(side) - 1));
  uint lastLevel = environmentTable.x + (0x55555555u & ((side * side >> 2) - 1u));
  vec4 quarters = uintBitsToFloat(fetchTexel(lastLevel + (cell.y >> 1) * (side >> 1) + (cell.x >> 1)));
  vec2 row = (cell.y & 1u) == 0u ? quarters.xy : quarters.zw;
  return ((cell.x & 1u) == 0u ? row.x : row.y) * float(side * side) / equirectStretch(direction);
}

// Descends the quadtree, which keeps `u` stratified where an alias table would not. Clarberg et al. 2005, "Wavelet Importance Sampling".
vec3 sampleEnvironment(vec2 u, out vec3 direction, out float pdf) {
  uint level = environmentTable.x;
  uint side = 1u;
  uvec2 cell = uvec2(0u);
  float chance;
  do {
    vec4 quarters = uintBitsToFloat(fetchTexel(level + cell.y * side + cell.x));
    vec2 columns = quarters.xy + quarters.zw;
    bool left = choose(u.x, columns.x / max(columns.x + columns.y, TINY));
    vec2 column = left ? quarters.xz : quarters.yw;
    bool low = choose(u.y, column.x / max(column.x + column.y, TINY));
    chance = low ? column.x : column.y;
    cell = 2u * cell + uvec2(!left, !low);
    level += side * side;
    side *= 2u;
  } while (side < 1u << environmentTable.y);

  vec2 uv = (vec2(ivec2(cell)) + u) / float(side);
  vec3 inMap = directionFromEquirect(uv);
  pdf = chance * float(side * side) / equirectStretch(inMap);
  direction = inMap * environmentFromWorld;
  return textureLod(environmentMap, uv, 0.0).rgb * environmentIntensity;
}

// The environment, or for the camera the background, and the density with which `sampleEnvironment` picks this direction.
vec3 distantRadiance(vec3 direction, bool fromCamera, out float pdf) {
  pdf = 0.0;
#ifdef HAS_ENVIRONMENT
  vec3 inMap = (fromCamera ? backgroundFromWorld : environmentFromWorld) * direction;
  vec2 uv = equirectFromDirection(inMap);
#ifdef HAS_ENVIRONMENT_LIGHT
  if (environmentTable.y > 0u) pdf = environmentPdf(uv, inMap);
#endif
  float intensity = fromCamera ? max(backgroundIntensity, 0.0) : environmentIntensity;
#ifdef HAS_OWN_BACKGROUND
  if (fromCamera) return textureLod(backgroundMap, uv, 0.0).rgb * intensity;
#endif
  return textureLod(environmentMap, uv, 0.0).rgb * intensity;
#else
  return vec3(0.0);
#endif
}

vec3 hemisphereRadiance(vec3 direction) {
  vec3 radiance = vec3(0.0);
#ifdef HAS_HEMISPHERES
  for (uint i = 0u; i < hemispheres.y; i++) {
    readHemisphere(hemispheres.x + i * HEMISPHERE_TEXELS);
    radiance += dot(direction, hemisphere_up) > 0.0 ? hemisphere_sky : hemisphere_ground;
  }
#endif
  return radiance;
}
