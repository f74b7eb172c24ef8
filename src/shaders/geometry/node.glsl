#include "../math/constants.glsl"

// A list of child slots is two bits for each, nearest lowest, under a leading 1.
const uint NO_CHILDREN = 1u;
const uint FIRST_CHILD_ONLY = 4u;

// The bounds on the t of a box are each a few roundings off. Ize 2013, "Robust BVH Ray Traversal".
const float BOX_SLACK = 1.0 + 16.0 * ROUNDING;

vec4 unpackBytes(uint bytes) {
  return vec4(ivec4(bytes & 255u, (bytes >> 8) & 255u, (bytes >> 16) & 255u, bytes >> 24));
}

// Never infinite, so that a ray along a face gives no 0 times infinity.
vec3 slopesOf(vec3 direction) {
  vec3 least = vec3(1e-12 * (abs(direction.x) + abs(direction.y) + abs(direction.z)));
  return 1.0 / mix(direction, least, lessThan(abs(direction), least));
}

// The children whose boxes the ray meets before `reach`. `start` is the t of the node's corner and `pace` that of one step.
uint childrenHit(vec3 start, vec3 pace, uvec3 lows, uvec3 highs, float reach) {
  bvec3 backward = lessThan(pace, vec3(0.0));
  vec4 near = max(
    max(start.x + pace.x * unpackBytes(backward.x ? highs.x : lows.x), start.y + pace.y * unpackBytes(backward.y ? highs.y : lows.y)),
    max(start.z + pace.z * unpackBytes(backward.z ? highs.z : lows.z), 0.0));
  vec4 far = min(
    min(start.x + pace.x * unpackBytes(backward.x ? lows.x : highs.x), start.y + pace.y * unpackBytes(backward.y ? lows.y : highs.y)),
    min(start.z + pace.z * unpackBytes(backward.z ? lows.z : highs.z), reach));

  // Positive floats sort as integers, which lets each distance carry its slot in its lowest bits.
  const int MISSED = 0x7f000000;
  ivec4 keys = floatBitsToInt(mix(vec4(intBitsToFloat(MISSED)), near, lessThanEqual(near, far * BOX_SLACK))) & ~3 | ivec4(0, 1, 2, 3);
  keys = ivec4(min(keys.xy, keys.zw), max(keys.xy, keys.zw));
  keys = ivec4(min(keys.xz, keys.yw), max(keys.xz, keys.yw));
  keys.yz = ivec2(min(keys.y, keys.z), max(keys.y, keys.z));

  int list = keys.w < MISSED ? 4 | keys.w & 3 : 1;
  list = keys.z < MISSED ? list << 2 | keys.z & 3 : list;
  list = keys.y < MISSED ? list << 2 | keys.y & 3 : list;
  return uint(keys.x < MISSED ? list << 2 | keys.x & 3 : list);
}
