#include "./tiles.glsl"

// Adds samples to a running mean. Each is added by itself and in order, so the result does not depend on the size of a batch.

uniform sampler2D previous;
uniform uint previousCount;
uniform uint sampleCount;

out vec4 mean;

// Returns how many samples this pixel is to take.
uint startMean() {
  mean = previousCount == 0u ? vec4(0.0) : texelFetch(previous, ivec2(gl_FragCoord.xy), 0);
  return isLive(ivec2(gl_FragCoord.xy)) ? sampleCount : 0u;
}

// `taken` counts this draw's samples, this one included.
void addToMean(vec4 value, uint taken) {
  mean += (value - mean) / float(previousCount + taken);
}
