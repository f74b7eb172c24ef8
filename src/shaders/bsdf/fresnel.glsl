#include "../math/vectors.glsl"

// Schlick 1994: how far reflectance has moved from its head-on value to its grazing one.
float schlickWeight(float cosine) {
  float m = clamp(1.0 - cosine, 0.0, 1.0);
  return square(m * m) * m;
}

// Its mean over a cosine-weighted hemisphere.
const float MEAN_SCHLICK_WEIGHT = 1.0 / 21.0;

// `eta` is the index beyond the surface over the index before it. Zero where all light is reflected.
float refractedCosine(float cosine, float eta) {
  return safeSqrt(cosine * cosine + (eta * eta - 1.0)) / eta;
}

// Exact, for unpolarised light.
float dielectricFresnel(float cosine, float eta) {
  float refracted = refractedCosine(cosine, eta);
  vec2 before = vec2(cosine, eta * cosine);
  vec2 after = vec2(eta * refracted, refracted);
  vec2 amplitudes = (before - after) / max(before + after, TINY);
  return refracted == 0.0 ? 1.0 : 0.5 * dot(amplitudes, amplitudes);
}

vec3 refractThrough(vec3 outgoing, vec3 normal, float eta) {
  float cosine = dot(outgoing, normal);
  return (cosine / eta - refractedCosine(cosine, eta)) * normal - outgoing / eta;
}
