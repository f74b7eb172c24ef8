#include "./denoiseResult.glsl"

// The signs of whether the filter took noise or detail from a pixel. A change here needs new weights for the finish.

// From this many samples on, the filter is taken to wipe up to this share of the light's square off a fine relief.
const float FIRST_RELIEF = 16.0, RELIEF_LOSS = 8e-4;

// Of the colour, and of alpha.
vec2 energies(vec4 value) {
  return vec2(min(lengthSquared(value.rgb), 1e30), square(value.a));
}

// By how many factors of 16 `a` is more than `b`.
vec2 order(vec2 a, vec2 b) {
  return clamp(0.25 * (log2(a + TINY) - log2(b + TINY)), -2.5, 2.5);
}

// `result` is the pixel's own. On a relief it is moved toward raw, since no evidence tells a faint one from noise.
void gatherEvidence(ivec2 pixel, uvec4 guide, inout vec4 result, out mat3x4 ofLight, out mat3x4 ofGuides) {
  // Means over the nine pixels about it. A change is the filtered pixel less the raw one.
  vec4 meanChange = vec4(0.0);
  vec2 changes = vec2(0.0), noise = vec2(0.0), means = vec2(0.0), squares = vec2(0.0);
  // On a smooth curve, the mean normal is the pixel's own.
  vec3 bump = -guideNormal(guide);
  float light = 0.0, mirrored = 0.0;
  for (int i = 0; i < 9; i++) {
    ivec2 at = aroundPixel(guides, pixel, i);
    uvec4 other = texelFetch(guides, at, 0);
    vec4 estimate = estimateAt(at), change = filteredAt(at, other) - estimate;
    vec2 surface = vec2(average(guideAlbedo(other)) / average(guideAlbedo(guide)), guideOpenness(other));
    meanChange += change / 9.0;
    changes += energies(change) / 9.0;
    noise += energies(deviationAt(at)) / 9.0;
    light += energies(estimate).x / 9.0;
    means += surface / 9.0;
    squares += surface * surface / 9.0;
    bump += guideNormal(other) / 9.0;
    mirrored += guideMirrored(other) / 9.0;
  }
  // Less than this is rounding.
  vec2 least = vec2(1e-7 * light, 1e-8);
  changes += least;
  noise += least;
  vec4 raw = estimateAt(pixel);
  ofLight = mat3x4(
    order(energies(result - raw) + least, noise), order(changes, noise),
    order(energies(meanChange) + least, changes), order(energies(deviationAt(pixel)) + least, noise),
    order(noise, vec2(1e-3 * light, 1e-4)), 2.0 * order(vec2(energies(raw).x + least.x), vec2(energies(result).x + least.x, light))
  );
  float samples = samplesAt(pixel), openness = guideOpenness(guide);
  ofGuides = mat3x4(
    order(max(squares - means * means, 0.0) + 1e-4, vec2(0.01)), order(vec2(lengthSquared(bump) + 1e-5), vec2(1e-3)).x, sqrt(mirrored),
    guideMirrored(guide), guideGloss(guide), isEmpty(guide), lengthSquared(guideNormal(guide)),
    0.2 * log2(samples) - 1.0, openness, raw.rgb == vec3(0.0), abs(raw.a + openness - 1.0) < 1e-6
  );
  float loss = RELIEF_LOSS * max(1.0 - FIRST_RELIEF / samples, 0.0) * smoothstep(1e-5, 2e-4, lengthSquared(bump));
  result.rgb = mix(raw.rgb, result.rgb, 1.0 / (1.0 + loss * (light / (noise.x + TINY))));
}
