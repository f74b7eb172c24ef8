#include "./denoiseState.glsl"
#include "./halves.glsl"

// Divides the albedo out of the light, and estimates the variance of what is left. tools/denoiser/film.ts does the same for training.

uniform bool hasNoisyCoverage;
// Those of just the film's samples, where they are at hand. Their albedo has the same aliasing as the light, which then cancels.
uniform usampler2D matchedGuides;

out uvec4 state;

// `noise` is the square of the deviation: of the colour, and of the transparency.
vec4 lightAt(ivec2 pixel, out vec2 noise) {
  vec4 scale = vec4(1.0 / divisorOf(texelFetch(matchedGuides, pixel, 0)), hasNoisyCoverage), estimate = estimateAt(pixel);
  vec4 deviation = secondShare > 0.0 ? min(abs(deviationAt(pixel)) * scale, 6e4) : vec4(0.0);
  noise = vec2(lengthSquared(deviation.rgb), square(deviation.a));
  return clamp(vec4(estimate.rgb, 1.0 - estimate.a) * scale, -6e4, 6e4);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  uvec4 guide = texelFetch(guides, pixel, 0);
  float brightest = 0.0;
  vec2 ownNoises, noise;
  vec4 own = lightAt(pixel, ownNoises);

  // One pixel's two halves say little, so its like neighbours are asked too.
  vec4 sums = vec4(0.0);
  bool isNearOutline = false;
  for (int i = 5; i < 13; i++) {
    ivec2 at = aroundPixel(guides, pixel, i % 9);
    uvec4 near = texelFetch(guides, at, 0), far = texelFetch(guides, aroundPixel(guides, at, i % 9), 0);
    vec4 other = lightAt(at, noise);
    sums += (0.05 + exp(-0.5 * guideDistance(guide, near, 1.0))) * vec4(noise, 0.5 * energy(other - own), 1.0);
    if (isEmpty(near) != isEmpty(guide) || isEmpty(far) != isEmpty(guide)) isNearOutline = true;
    if (at != pixel) brightest = max(brightest, energy(other));
  }
  vec2 doubt = vec2(1.0, isNearOutline ? CONTACT_DOUBT : COVERAGE_DOUBT);
  float ownNoise = dot(doubt, ownNoises), pooled = dot(doubt, sums.xy) / sums.w, spread = sums.z / sums.w;
  // With few samples the halves can agree by chance, or there is only one; then the spread among neighbours stands in.
  float variance = mix(pooled, ownNoise, 0.3) + spread / square(samplesAt(pixel)) + 1e-6 * energy(own) + LEAST_VARIANCE;
  vec4 notes = vec4(log2(variance), balance(ownNoise, pooled), balance(spread, variance), balance(energy(own), brightest));
  // The steps would spread a firefly into a patch. It is a pixel that outshines all about it, by light that only one half has.
  if (ownNoise > 0.5 * energy(own)) own.rgb *= min(float(FIREFLY_LIMIT) * sqrt(brightest / max(energy(own), TINY)), 1.0);
  state = packState(own, notes);
}
