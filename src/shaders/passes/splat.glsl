#include "../forward/packing.glsl"
#include "../sampling/sobol.glsl"

// A vertex shader: makes each splat of a light path a point, to be added to a half-float picture.

uniform usampler2D records;
// The picture that the last block of light paths made, and what to multiply it by to foresee this one.
uniform sampler2D forecast;
uniform float growth;
uniform ivec2 pictureSize;
uniform uint seed;
// How many splats of this block came before these.
uniform int firstSplat;

flat out vec4 value;

void main() {
  int width = textureSize(records, 0).x;
  int record = gl_VertexID / 3;
  uint number;
  vec3 color = unpackSplat(texelFetch(records, ivec2(record % width, record / width), 0), uint(gl_VertexID % 3), number);
  ivec2 pixel = ivec2(int(number) % pictureSize.x, int(number) / pictureSize.x);

  // A half float would lose small splats in a bright pixel. Whole steps of a power of two, rounded at random, add exactly.
  vec3 total = min(texelFetch(forecast, pixel, 0).rgb, LARGEST_HALF) * growth;
  vec3 grain = uintBitsToFloat(floatBitsToUint(max(total / 512.0, 1.0 / 16384.0)) & 0x7f800000u);
  value = vec4(grain * floor(color / grain + unitFloat(hash(hash(uint(firstSplat + gl_VertexID)) ^ seed))), 0.0);
  gl_Position = largest(value.rgb) > 0.0 ? vec4(2.0 * (vec2(pixel) + 0.5) / vec2(pictureSize) - 1.0, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
  gl_PointSize = 1.0;
}
