#include "./tiles.glsl"

// The samples are kept as two independent means, whose difference shows their noise.
uniform sampler2D firstHalf;
uniform sampler2D secondHalf;
// In live tiles: the number of samples, and the second half's share of them. The share is 0 only while no pixel has two samples.
uniform float liveSamples;
uniform float secondShare;
// Whether a resting tile has another share. Few do, and a fetch is saved.
uniform bool sharesDiffer;

float samplesAt(ivec2 pixel) {
  float resting = restingAt(pixel).x;
  return resting > 0.0 ? resting : liveSamples;
}

float secondShareAt(ivec2 pixel) {
  if (!sharesDiffer) return secondShare;
  vec2 resting = restingAt(pixel);
  return resting.x > 0.0 ? resting.y : secondShare;
}

vec4 estimateAt(ivec2 pixel) {
  vec4 estimate = texelFetch(firstHalf, pixel, 0);
  if (secondShare > 0.0) estimate = mix(estimate, texelFetch(secondHalf, pixel, 0), secondShareAt(pixel));
  return estimate;
}

// A random number with the variance of the estimate, or somewhat more: the halves are less well stratified than the whole.
vec4 deviationAt(ivec2 pixel) {
  vec4 difference = texelFetch(firstHalf, pixel, 0) - texelFetch(secondHalf, pixel, 0);
  float share = secondShareAt(pixel);
  return difference * sqrt(share * (1.0 - share));
}
