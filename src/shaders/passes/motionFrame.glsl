#include "./guide.glsl"
#include "./halves.glsl"

// What this frame's own samples say of a pixel. They may have been traced at a lower resolution, which the halves have too.

uniform bool isEnlarged;
uniform sampler2D denoised;
uniform usampler2D tracedGuides;
// At full resolution.
uniform usampler2D guides;

// The range of colours about the pixel, their noise, and from 0 to 1 whether any sample lay on the pixel's surface.
vec4 frameLow, frameHigh, frameNoise;
float frameSupport;

// Colours are compared in this space, so that one highlight does not outweigh the rest.
vec4 compress(vec4 color) {
  return vec4(color.rgb / (1.0 + color.rgb), color.a);
}

vec4 expand(vec4 color) {
  return vec4(color.rgb / max(1.0 - color.rgb, 1e-4), color.a);
}

// Between coverage and transparency, either way.
vec4 flipAlpha(vec4 color) {
  return vec4(color.rgb, 1.0 - color.a);
}

// Of two albedos. Over their sum, so that dark and light things count alike.
float squaredContrast(vec4 a, vec4 b) {
  vec4 contrast = (a - b) / (a + b + 2.0 * LEAST_ALBEDO);
  return dot(contrast, contrast);
}

// A squared contrast that is worth minding: about a third more or less.
const float LEAST_CONTRAST = 0.02;

// How well the light at `b`, this many pixels from `a`, would do for it. `gap` is as for `guideDepthGap`.
float likeness(uvec4 a, uvec4 b, float pixels, out float gap) {
  gap = (a.w == 0u) == (b.w == 0u) ? min(guideDepthGap(a, b, pixels), 8.0) : 1e3;
  // Failing a like pixel, one that faces another way on the same thing is far better than one behind it.
  return (exp(-10.0 * lengthSquared(guideNormal(a) - guideNormal(b))) + 0.02) / (1.0 + square(gap * gap));
}

// Light is spread among like pixels with the albedo divided out. Kopf et al. 2007, "Joint Bilateral Upsampling".
// `darkest` and `lightest` bound the albedo about the pixel.
vec4 loadFrame(ivec2 pixel, uvec4 guide, vec4 darkest, vec4 lightest, bool isOutline) {
  vec2 scale = vec2(textureSize(denoised, 0)) / vec2(textureSize(guides, 0));
  vec2 at = (vec2(pixel) + 0.5) * scale;
  // Sums of weights, and of colours and albedos, for the taps on surfaces and for those on the background.
  // A thing so thin that every sample missed it is given a middling light.
  vec2 weights = vec2(1e-7);
  mat2x4 covered = weights.x * mat2x4(vec3(0.5), 0.0, vec3(1.0), LEAST_ALBEDO), open = weights.y * mat2x4(vec3(0.0), 1.0, vec3(LEAST_ALBEDO), 1.0);
  vec4 squares = vec4(0.0);
  float taps = 0.0;
  frameLow = vec4(1.0);
  frameHigh = vec4(0.0);
  for (int i = 0; i < 9; i++) {
    ivec2 other = aroundPixel(tracedGuides, ivec2(at), i);
    vec4 color = texelFetch(denoised, other, 0);
    uvec4 otherGuide = texelFetch(tracedGuides, other, 0);
    float spacing = distance(vec2(other) + 0.5, at), gap;
    float like = likeness(guide, otherGuide, (spacing + 0.5) / scale.y, gap);
    vec2 weight = exp(-2.5 * spacing * spacing) * (otherGuide.w == 0u ? vec2(0.0, 1.0) : vec2(like, 0.0));
    mat2x4 tap = mat2x4(flipAlpha(color), guideAlbedoAndOpenness(otherGuide));
    weights += weight;
    covered += weight.x * tap;
    open += weight.y * tap;

    if (!isOutline && gap > 2.0) continue;
    taps++;
    color = compress(color);
    frameLow = min(frameLow, color);
    frameHigh = max(frameHigh, color);
    vec4 removed = compress(max(estimateAt(other), 0.0)) - color;
    squares += removed * removed;
  }
  frameNoise = sqrt(squares / max(taps, 1.0));
  frameSupport = 1.0;
  if (!isEnlarged) return texelFetch(denoised, pixel, 0);

  float openShare = guide.w == 0u ? 1.0 : weights.y > 1e-6 ? guideOpenness(guide) : 0.0;
  mat2x4 mean = covered * ((1.0 - openShare) / weights.x) + open * (openShare / weights.y);
  vec4 light = mean[0] / mean[1], dark = compress(flipAlpha(light * darkest)), bright = compress(flipAlpha(light * lightest));
  frameSupport = min(200.0 * (guide.w == 0u ? weights.y : weights.x), 1.0);
  frameLow = min(frameLow, min(dark, bright));
  frameHigh = max(frameHigh, max(dark, bright));
  return flipAlpha(light * guideAlbedoAndOpenness(guide));
}
