#include "./guide.glsl"

// What one pass of the denoiser hands to the next, in one texel. `light` is the colour over the albedo, and the transparency.
// `notes` is the base-2 logarithm of its variance, and three numbers of the network's own.

uniform usampler2D guides;

const float LEAST_VARIANCE = 1e-18;

// Whether a pixel shows only a background that is not traced.
bool isEmpty(uvec4 guide) {
  return guide.xyw == uvec3(0u);
}

// What light is divided by. A caustic on a catcher counts as much as the shadow there, or its noise would hide the shadow's edge.
vec3 divisorOf(uvec4 guide) {
  return guideAlbedo(guide) + float(isEmpty(guide));
}

uvec4 packState(vec4 light, vec4 notes) {
  return uvec4(packHalf2x16(light.xy), packHalf2x16(light.zw), packHalf2x16(notes.xy), packHalf2x16(notes.zw));
}

vec4 unpackHalves(uvec2 bits) {
  return vec4(unpackHalf2x16(bits.x), unpackHalf2x16(bits.y));
}

float energy(vec4 light) {
  return dot(light, light);
}

// From -1 to 1, as `a` is far less or far more than `b`. The network sees only such ratios, so the scene's scale and brightness do not matter.
float balance(float a, float b) {
  return (a - b) / (a + b + TINY);
}
