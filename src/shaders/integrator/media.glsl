#include "../geometry/traverse.glsl"
#include "./shading.glsl"

// The solids that a path is inside, up to four. Where they overlap the smallest counts: ice in water in a glass.
// Schmidt and Budge 2002, "Simple Nested Dielectrics in Ray Traced Images". Each is a key that sorts by size, smallest in x.

const uint AIR = 0xffffffffu;
const uvec4 IN_AIR = uvec4(AIR);

uint mediumKey(uint part) {
  readPart(part);
  return uint(clamp(128.0 + 6.0 * log2(max(part_bulk, TINY)), 0.0, 254.0)) << 24 | part / HEAP_PART_ALIGNMENT;
}

// Air is the empty part at address 0.
uint partOfMedium(uint key) {
  return key == AIR ? 0u : (key & 0xffffffu) * HEAP_PART_ALIGNMENT;
}

uvec4 withMedium(uvec4 media, uint key) {
  return min(media, max(uvec4(0u, media.xyz), key));
}

uvec4 withoutMedium(uvec4 media, uint key) {
  if (!any(equal(media, uvec4(key)))) return media;
  return uvec4(media.x < key ? media.x : media.y, media.y < key ? media.y : media.z, media.z < key ? media.z : media.w, AIR);
}

vec3 absorptionIn(uvec4 media) {
#ifdef HAS_ABSORPTION
  readPart(partOfMedium(media.x));
  return part_absorption;
#else
  return vec3(0.0);
#endif
}

// `hue` runs from about -1 for red to 1 for blue. The spread is that of KHR_materials_dispersion.
float iorOf(uint key, float hue) {
  readPart(partOfMedium(key));
#ifdef HAS_DISPERSION
  part_ior += 0.025 * (part_ior - 1.0) * part_dispersion * hue;
#endif
  return key == AIR ? 1.0 : max(part_ior, 0.1);
}

bool disperses(uint key) {
  readPart(partOfMedium(key));
  return part_dispersion > 0.0;
}

// Hues run this far either way, which puts the middles of red and of blue at -1 and 1.
const float HUE_RANGE = 1.565;

// The mean over all hues is white.
vec3 colorOfHue(float hue) {
  vec2 ends = clamp(vec2(-1.5, 1.5) * hue / HUE_RANGE, 0.0, 1.0);
  return 3.0 * vec3(ends.x, 1.0 - ends.x - ends.y, ends.y);
}

// The media beyond the surface just loaded. A path that leaves a solid which it never entered began inside it.
uvec4 mediaBeyond(inout uvec4 media) {
#ifdef HAS_SOLIDS
  if (hasFlag(shadingFlags, FLAG_SOLID)) {
    uint key = mediumKey(surfacePart);
    if (hitFront) return withMedium(media, key);
    if (!any(equal(media, uvec4(key)))) media = withMedium(media, key);
    return withMedium(withoutMedium(media, key), touchingPart == 0u ? AIR : mediumKey(touchingPart));
  }
#endif
  return media;
}

// Makes the surface just loaded a boundary between these two media. One that lies inside a smaller solid is not there at all.
void refractBetween(uint near, uint far, float hue) {
  if (!hasFlag(shadingFlags, FLAG_SOLID)) return;
  materialEta = iorOf(far, hue) / iorOf(near, hue);
  if (near != far) return;
  materialEta = materialTransmission = 1.0;
  materialColor = vec3(1.0);
  materialSheenColor = vec3(0.0);
  materialMetalness = materialRoughness = materialClearcoat = materialIridescence = 0.0;
}
