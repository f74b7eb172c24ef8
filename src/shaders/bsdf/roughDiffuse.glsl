#include "../math/vectors.glsl"

// Portsmouth et al. 2025, "EON: A Practical Energy-Preserving Rough Diffuse BRDF".

const float OREN_NAYAR_PEAK = 0.5 - 2.0 / (3.0 * PI);
const float OREN_NAYAR_MEAN = 2.0 / 3.0 - 28.0 / (15.0 * PI);

// What one scattering loses from this direction, before roughness scales it.
float orenNayarLoss(float cosine) {
  float sine = safeSqrt(1.0 - cosine * cosine);
  // (1 - sine^3) / cosine, in a form that is safe at the horizon.
  float tail = cosine * (1.0 + sine + sine * sine) / (1.0 + sine);
  return max(OREN_NAYAR_PEAK - INV_PI * sine * (atan(sine, cosine) - sine * cosine + 2.0 / 3.0 * (tail - 1.0)), 0.0);
}

// The lobe over a Lambert lobe of the same colour.
vec3 roughDiffuseRatio(vec3 outgoing, vec3 incoming, vec3 color, float roughness) {
  float scale = 1.0 / (1.0 + OREN_NAYAR_PEAK * roughness);
  float across = dot(outgoing.xy, incoming.xy);
  float once = scale * (1.0 + roughness * (across > 0.0 ? across / max(max(outgoing.z, incoming.z), 1e-4) : across));
  float meanAlbedo = scale * (1.0 + OREN_NAYAR_MEAN * roughness);
  float again = scale * roughness * orenNayarLoss(outgoing.z) * orenNayarLoss(incoming.z) / (OREN_NAYAR_PEAK - OREN_NAYAR_MEAN);
  return once + again * color * meanAlbedo / (1.0 - color * (1.0 - meanAlbedo));
}
