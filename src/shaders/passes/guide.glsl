#include "../math/vectors.glsl"

// What the denoiser knows of a pixel beside its light, in one integer texel.
// `slope` is the share by which depth may change from one pixel to the next on the same surface.
// `gloss`, from 0 to 1, is how much detail reflections may hold. It takes the last bits of the depth.
// `mirrored` is the share of the albedo that stands for reflections and glints, and so does not follow the light on the surface.
// It takes the last bits of the slope.
// The fourth number of `albedo` is the share of the pixel that is open to the background. It is to transparency what albedo is to light.
uvec4 packGuide(vec4 albedo, float mirrored, vec3 normal, float depth, float slope, float gloss, bool isPatterned) {
  uvec3 bits = uvec3(normal * 255.0 + 255.5);
  albedo = min(albedo, 6e4);
  // A depth of 0 stays exactly that.
  uint last = depth > 0.0 ? floatBitsToUint(depth) & ~15u | uint(15.0 * gloss + 0.5) : 0u;
  uint second = packHalf2x16(vec2(albedo.b, slope)) & ~0x1f0000u | uint(31.0 * mirrored + 0.5) << 16;
  return uvec4(packHalf2x16(albedo.rg), second, bits.x | bits.y << 9 | bits.z << 18 | uint(isPatterned) << 27 | uint(15.0 * albedo.a + 0.5) << 28, last);
}

// One of the nine pixels about `pixel`, by rows, kept within `picture`.
ivec2 aroundPixel(usampler2D picture, ivec2 pixel, int index) {
  return clamp(pixel + ivec2(index % 3, index / 3) - 1, ivec2(0), textureSize(picture, 0) - 1);
}

// Light is divided by the albedo.
const float LEAST_ALBEDO = 0.01;

vec3 guideAlbedo(uvec4 guide) {
  return vec3(unpackHalf2x16(guide.x), unpackHalf2x16(guide.y).x) + LEAST_ALBEDO;
}

float guideOpenness(uvec4 guide) {
  return float(guide.z >> 28) / 15.0;
}

vec4 guideAlbedoAndOpenness(uvec4 guide) {
  return vec4(guideAlbedo(guide), guideOpenness(guide) + LEAST_ALBEDO);
}

float guideMirrored(uvec4 guide) {
  return float(guide.y >> 16 & 31u) / 31.0;
}

float guideDepth(uvec4 guide) {
  return uintBitsToFloat(guide.w);
}

float guideSlope(uvec4 guide) {
  return unpackHalf2x16(guide.y).y;
}

vec3 guideNormal(uvec4 guide) {
  return vec3(ivec3(uvec3(guide.z, guide.z >> 9, guide.z >> 18) & 511u) - 255) / 255.0;
}

// Whether the colour of the surface itself varies, apart from what it reflects.
bool guideIsPatterned(uvec4 guide) {
  return (guide.z >> 27 & 1u) != 0u;
}

// From here up, reflections have an outline.
const float LEAST_SHARP_GLOSS = 0.25;

float guideGloss(uvec4 guide) {
  return float(guide.w & 15u) / 15.0;
}

// How far the depth of `b`, this many pixels from `a`, is from lying on the same surface: under 1 if it may.
float guideDepthGap(uvec4 a, uvec4 b, float pixels) {
  float depthA = guideDepth(a), depthB = guideDepth(b);
  float allowed = (pixels + 1.0) * guideSlope(a) * depthA;
  return min(abs(depthA - depthB) / max(2.0 * allowed, TINY), 30.0);
}

// Whether an outline runs between two pixels. It takes both to deny it, since a surface seen edge on allows any depth.
bool guidesAreApart(uvec4 a, uvec4 b, float pixels) {
  return max(guideDepthGap(a, b, pixels), guideDepthGap(b, a, pixels)) >= 1.0;
}

// How unlike two pixels this far apart are, as the exponent of a weight.
float guideDistance(uvec4 a, uvec4 b, float pixels) {
  return 10.0 * lengthSquared(guideNormal(a) - guideNormal(b)) + guideDepthGap(a, b, pixels);
}
