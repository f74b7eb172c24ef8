#include "./motionFrame.glsl"

// Resampling blurs the past, outlines drag it along, and what mirrors and glass show slides under it. All of that befalls its albedo too.
// So the past brings its albedo along, and gives it up for this frame's as far as that is better known.

// How many samples the guides have, but for the pixels that `plain` marks, which have one.
uniform float guideSamples;
uniform sampler2D plain;

// Takes `color` and its albedo, `joined`, toward the albedo `own`. `spread` is the squared contrast about the pixel.
// A past that was borrowed from beside the pixel has no claim on its albedo.
void restoreAlbedo(inout vec4 color, inout vec4 joined, vec4 own, float spread, float gloss, bool isBorrowed) {
  float samples = texelFetch(plain, ivec2(gl_FragCoord.xy), 0).r > 0.5 ? 1.0 : guideSamples;
  // Reflections have detail far finer than a pixel, which stratified samples do not even out.
  float ownError = (2.0 + 4.0 * gloss) * spread / square(samples);
  float pastError = squaredContrast(own, joined) + (isBorrowed ? 1.0 : 0.002) * spread;
  vec4 restored = mix(joined, own, pastError / (pastError + ownError + 1e-6));
  color = flipAlpha(flipAlpha(color) * restored / joined);
  joined = restored;
}
