#include "./warps.glsl"

#ifdef HAS_FOG
// Henyey and Greenstein's phase function, which is also the density of `samplePhase`. `g` is the mean cosine of the turn.
float phase(float cosine, float g) {
  float base = square(1.0 - abs(g)) + 2.0 * max(abs(g) - g * cosine, 0.0);
  return 0.25 * INV_PI * (1.0 - g * g) / (base * sqrt(base));
}

// About z. The usual inverse is rearranged so that it holds at a `g` of 0.
vec3 samplePhase(vec2 u, float g) {
  float even = 2.0 * u.x - 1.0;
  float cosine = (even + g) / (1.0 + g * even);
  cosine += 0.5 * g * (1.0 - cosine * cosine);
  return vec3(safeSqrt(1.0 - cosine * cosine) * onCircle(u.y), cosine);
}
#endif
