#include "../math/vectors.glsl"

vec2 onCircle(float u) {
  float angle = TWO_PI * (u - 0.5);
  return vec2(cos(angle), sin(angle));
}

vec3 sampleCosineHemisphere(vec2 u) {
  return vec3(sqrt(u.x) * onCircle(u.y), sqrt(1.0 - u.x));
}

// Uniform over the directions whose z is above 1 - `height`.
vec3 sampleCap(vec2 u, float height) {
  float drop = u.x * height;
  return vec3(safeSqrt(drop * (2.0 - drop)) * onCircle(u.y), 1.0 - drop);
}

// The weights of the second and third corners.
vec2 sampleTriangle(vec2 u) {
  return sqrt(u.x) * vec2(1.0 - u.y, u.y);
}

// True with the given chance. Stretches `u` back over [0, 1), so that it can be used again and stays stratified.
bool choose(inout float u, float chance) {
  bool first = u < chance;
  u = min((first ? u : u - chance) / (first ? chance : 1.0 - chance), BELOW_ONE);
  return first;
}

// Veach's power heuristic, as a ratio so that huge densities do not overflow.
float misWeight(float pdf, float otherPdf) {
  return 1.0 / (1.0 + square(min(otherPdf / max(pdf, TINY), 1e15)));
}
