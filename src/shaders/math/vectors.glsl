#include "./constants.glsl"

float square(float x) { return x * x; }
float lengthSquared(vec3 v) { return dot(v, v); }
float safeSqrt(float x) { return sqrt(max(x, 0.0)); }
float largest(vec3 v) { return max(v.x, max(v.y, v.z)); }
float average(vec3 v) { return (v.x + v.y + v.z) * (1.0 / 3.0); }

// Zero stays zero.
vec3 safeNormalize(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-37)); }

// For products of lengths, whose squares may leave the range of a float.
float wideLength(vec3 v) {
  float scale = max(largest(abs(v)), 1e-37);
  return scale * length(v / scale);
}

// Columns: two tangents, then the unit vector itself. Duff et al. 2017, "Building an Orthonormal Basis, Revisited".
mat3 frameAround(vec3 n) {
  float side = n.z < 0.0 ? -1.0 : 1.0;
  float a = -1.0 / (side + n.z);
  float b = n.x * n.y * a;
  return mat3(1.0 + side * n.x * n.x * a, side * b, -side * n.x, b, side + n.y * n.y * a, -n.y, n);
}

// The inverse of `packDirection` in layout/octahedral.ts.
vec3 unpackDirection(uint bits) {
  vec2 p = vec2(ivec2(bits << 16, bits) >> 16) * (1.0 / 32767.0);
  float z = 1.0 - abs(p.x) - abs(p.y);
  float fold = max(-z, 0.0);
  return normalize(vec3(p.x + (p.x < 0.0 ? fold : -fold), p.y + (p.y < 0.0 ? fold : -fold), z));
}

// By exponent bits, since compilers may delete the built-in tests, or slow the whole shader for them.
bool allFinite(vec4 v) {
  return all(lessThan(floatBitsToUint(v) & 0x7fffffffu, uvec4(0x7f800000u)));
}
