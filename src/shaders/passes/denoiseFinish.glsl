#include "./denoiseEvidence.glsl"
#include "./denoiseNetwork.glsl"

// Blends the filtered picture with the raw one, by as much as a network trusts it: in colour, and in alpha.
// tools/denoiser/finish/Trust.ts does the same for training.

out vec4 picture;

// With fewer samples there is too little evidence, and next to nothing in the raw picture to lose.
const float FIRST_JUDGED = 8.0;
const float EVEN_GLASS_SAMPLES = 64.0;

mat3x4 ofLight, ofGuides;

// The network has two banks of units. This is what the one whose rows start at `first` gives the two outputs.
vec2 askBank(int first) {
  mat2x4 units = feed(first, ofLight[0]) + feed(first + 4, ofLight[1]) + feed(first + 8, ofLight[2])
    + feed(first + 12, ofGuides[0]) + feed(first + 16, ofGuides[1]) + feed(first + 20, ofGuides[2]);
  units = rectified(units + row(first + 24));
  return vec2(weigh(first + 25, units), weigh(first + 26, units));
}

// Not part of the training. The grain that the network would leave in dark glass and soft shadows is little error, but catches the eye.
float leastAlphaTrust(ivec2 pixel, uvec4 guide) {
  if (guideGloss(guide) == 1.0 && guideOpenness(guide) > 0.0) return fadeAt(pixel, EVEN_GLASS_SAMPLES);
  bool isOpenAllRound = isEmpty(guide) && ofGuides[0].y < -1.5;
  float meanChangeOverNoise = ofLight[0].w + ofLight[1].y;
  return isOpenAllRound ? 1.0 - smoothstep(-0.4, -0.1, meanChangeOverNoise) : 0.0;
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  uvec4 guide = texelFetch(guides, pixel, 0);
  vec4 result = resultAt(pixel, guide);
  vec2 trust = vec2(1.0);
  if (samplesAt(pixel) >= FIRST_JUDGED) {
    gatherEvidence(pixel, guide, result, ofLight, ofGuides);
    vec2 verdict = askBank(0) + askBank(27) + weights[108].xy;
    // Stretched, so that it can reach 0 and 1.
    trust = clamp(1.2 / (1.0 + exp(min(-verdict, 16.0))) - 0.1, 0.0, 1.0);
    trust.y = max(trust.y, leastAlphaTrust(pixel, guide));
  }
  picture = max(mix(estimateAt(pixel), result, trust.xxxy * fadeAt(pixel, float(EVEN_SAMPLES))), 0.0);
}
