// The samples are kept as two independent means, whose difference shows their noise.
uniform sampler2D firstHalf;
uniform sampler2D secondHalf;
// The second half's share of all samples.
uniform float secondShare;

// Gives coverage in place of colour, so that the same passes can denoise it.
uniform bool ofCoverage;

vec4 estimateAt(ivec2 pixel) {
  vec4 estimate = texelFetch(firstHalf, pixel, 0);
  if (secondShare > 0.0) estimate = mix(estimate, texelFetch(secondHalf, pixel, 0), secondShare);
  return ofCoverage ? estimate.aaaa : estimate;
}

// A random number with the variance of the estimate.
vec4 deviationAt(ivec2 pixel) {
  vec4 difference = texelFetch(firstHalf, pixel, 0) - texelFetch(secondHalf, pixel, 0);
  return (ofCoverage ? difference.aaaa : difference) * sqrt(secondShare * (1.0 - secondShare));
}

ivec2 insidePicture(ivec2 pixel) {
  return clamp(pixel, ivec2(0), textureSize(firstHalf, 0) - 1);
}
