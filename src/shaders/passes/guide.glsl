#include "../math/vectors.glsl"

// What the denoiser knows of a pixel beside its light, in one integer texel.
// `slope` is the share by which depth may change from one pixel to the next on the same surface.
// `gloss`, from 0 to 1, is how much detail reflections may hold. It takes the last bits of the depth.
uvec4 packGuide(vec3 albedo, vec3 normal, float depth, float slope, float gloss, bool isPatterned) {
  uvec3 bits = uvec3(normal * 511.0 + 511.5);
  albedo = min(albedo, 6e4);
  // A depth of 0 stays exactly that.
  uint last = depth > 0.0 ? floatBitsToUint(depth) & ~15u | uint(15.0 * gloss + 0.5) : 0u;
  return uvec4(packHalf2x16(albedo.rg), packHalf2x16(vec2(albedo.b, slope)), bits.x | bits.y << 10 | bits.z << 20 | uint(isPatterned) << 30, last);
}

// Never zero, since light is divided by it.
vec3 guideAlbedo(uvec4 guide) {
  return vec3(unpackHalf2x16(guide.x), unpackHalf2x16(guide.y).x) + 0.01;
}

vec3 guideNormal(uvec4 guide) {
  return vec3(ivec3(uvec3(guide.z, guide.z >> 10, guide.z >> 20) & 1023u) - 511) / 511.0;
}

// Whether the colour of the surface itself varies, apart from what it reflects.
bool guideIsPatterned(uvec4 guide) {
  return guide.z >> 30 != 0u;
}

// From here up, reflections have an outline.
const float LEAST_SHARP_GLOSS = 0.25;

float guideGloss(uvec4 guide) {
  return float(guide.w & 15u) / 15.0;
}

// How far the depth of `b`, this many pixels from `a`, is from lying on the same surface: under 1 if it may.
float guideDepthGap(uvec4 a, uvec4 b, float pixels) {
  float depthA = uintBitsToFloat(a.w), depthB = uintBitsToFloat(b.w);
  float allowed = (pixels + 1.0) * unpackHalf2x16(a.y).y * depthA;
  return min(abs(depthA - depthB) / max(2.0 * allowed, TINY), 30.0);
}

// How unlike two pixels this far apart are, as the exponent of a weight.
float guideDistance(uvec4 a, uvec4 b, float pixels) {
  return 10.0 * lengthSquared(guideNormal(a) - guideNormal(b)) + guideDepthGap(a, b, pixels);
}
