// The samples are kept as two independent means, whose difference shows their noise.
uniform sampler2D firstHalf;
uniform sampler2D secondHalf;
// The second half's share of all samples.
uniform float secondShare;

vec4 estimateAt(ivec2 pixel) {
  vec4 first = texelFetch(firstHalf, pixel, 0);
  return secondShare > 0.0 ? mix(first, texelFetch(secondHalf, pixel, 0), secondShare) : first;
}

// A random number with the variance of the estimate.
vec3 deviationAt(ivec2 pixel) {
  return (texelFetch(firstHalf, pixel, 0).rgb - texelFetch(secondHalf, pixel, 0).rgb) * sqrt(secondShare * (1.0 - secondShare));
}

ivec2 insidePicture(ivec2 pixel) {
  return clamp(pixel, ivec2(0), textureSize(firstHalf, 0) - 1);
}
