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

// Light is spread among like pixels with the albedo divided out. Kopf et al. 2007, "Joint Bilateral Upsampling".
// `darkest` and `lightest` bound the albedo about the pixel, and `ownShare` of the pixel is taken to show its own surface.
vec4 loadFrame(ivec2 pixel, uvec4 guide, vec3 darkest, vec3 lightest, float ownShare) {
  vec2 scale = vec2(textureSize(denoised, 0)) / vec2(textureSize(guides, 0));
  vec2 at = (vec2(pixel) + 0.5) * scale;
  // A thing so thin that every sample missed it is given a middling light.
  vec4 albedo = vec4(guide.w == 0u ? 0.0 : 1e-7), sum = albedo * vec4(0.5, 0.5, 0.5, 1.0);
  vec4 squares = vec4(0.0), across = vec4(0.0);
  float taps = 0.0, acrossWeight = 0.0;
  frameLow = vec4(1.0);
  frameHigh = vec4(0.0);
  for (int i = 0; i < 9; i++) {
    ivec2 other = insidePicture(ivec2(at) + ivec2(i % 3, i / 3) - 1);
    vec4 color = texelFetch(denoised, other, 0);
    uvec4 otherGuide = texelFetch(tracedGuides, other, 0);
    float spacing = distance(vec2(other) + 0.5, at);
    float pixels = (spacing + 0.5) / scale.y;
    // Failing a like pixel, one that faces another way on the same thing is far better than one behind it.
    float gap = (guide.w == 0u) == (otherGuide.w == 0u) ? min(guideDepthGap(guide, otherGuide, pixels), 8.0) : 1e3;
    float likeness = exp(-10.0 * lengthSquared(guideNormal(guide) - guideNormal(otherGuide))) + 0.02;
    float nearness = exp(-1.5 * spacing * spacing);
    float weight = nearness * (likeness / (1.0 + gap * gap * gap * gap) + 1e-10);
    sum += weight * color;
    albedo += weight * vec4(guideAlbedo(otherGuide), 1.0);
    if (gap > 2.0) {
      across += nearness * color;
      acrossWeight += nearness;
    }

    if (ownShare == 1.0 && gap > 2.0) continue;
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

  vec4 light = sum / albedo;
  frameSupport = min(200.0 * albedo.a, 1.0);
  frameLow = min(frameLow, compress(light * vec4(darkest, 1.0)));
  frameHigh = max(frameHigh, compress(light * vec4(lightest, 1.0)));
  vec4 own = light * vec4(guideAlbedo(guide), 1.0);
  // One ray a pixel would leave an outline ragged.
  return acrossWeight > 0.0 ? mix(across / acrossWeight, own, ownShare) : own;
}
