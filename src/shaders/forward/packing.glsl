#include "../math/vectors.glsl"

#ifdef HAS_FORWARD
// A colour as an exponent above three mantissas of `bits` each, rounded up or down by `u` so that its mean is exact.
// The largest exponent that the bits above hold is `2 * bias`.
uint packColor(vec3 color, uint bits, int bias, float u) {
  float most = float((1u << bits) - 1u);
  int exponent = clamp((floatBitsToInt(largest(color)) >> 23) - 126, -bias, bias);
  uvec3 steps = uvec3(min(color * intBitsToFloat((127 - exponent) << 23) * most + u, most));
  return ((uint(exponent + bias) << bits | steps.r) << bits | steps.g) << bits | steps.b;
}

vec3 unpackColor(uint word, uint bits, int bias) {
  uint most = (1u << bits) - 1u;
  return vec3(ivec3(uvec3(word >> 2u * bits, word >> bits, word) & most)) * intBitsToFloat((127 + int(word >> 3u * bits) - bias) << 23) / float(most);
}

// Three splats fit a texel, since the shader that makes them has one output. Each is the number of a pixel and a coarse colour.
const uint SPLAT_BITS = 4u;
const int SPLAT_BIAS = 20;

uvec4 packSplats(uvec3 pixels, mat3 colors, float u) {
  uvec3 words = uvec3(packColor(colors[0], SPLAT_BITS, SPLAT_BIAS, u), packColor(colors[1], SPLAT_BITS, SPLAT_BIAS, u), packColor(colors[2], SPLAT_BITS, SPLAT_BIAS, u));
  uvec3 rests = words >> 8 << uvec3(0u, 10u, 20u);
  return uvec4(pixels << 8 | words & 255u, rests.x | rests.y | rests.z);
}

vec3 unpackSplat(uvec4 texel, uint slot, out uint pixel) {
  uint word = slot == 0u ? texel.x : slot == 1u ? texel.y : texel.z;
  pixel = word >> 8;
  return unpackColor((texel.w >> 10u * slot & 1023u) << 8 | word & 255u, SPLAT_BITS, SPLAT_BIAS);
}
#endif
