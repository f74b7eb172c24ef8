#include "../math/vectors.glsl"

// Any tighter and the lobe is a line at the silhouette that no table can hold.
const float LEAST_SHEEN_ROUGHNESS = 0.07;

// Estevez and Kulla 2017's distribution with Neubelt and Pettineo 2013's visibility, as in three. No cosine.
float sheenLobe(vec3 outgoing, vec3 incoming, float roughness) {
  vec3 facet = normalize(outgoing + incoming);
  float power = 1.0 / square(max(roughness, LEAST_SHEEN_ROUGHNESS));
  float distribution = (2.0 + power) * pow(max(dot(facet.xy, facet.xy), 1e-8), 0.5 * power) / TWO_PI;
  return distribution / max(4.0 * (incoming.z + outgoing.z - incoming.z * outgoing.z), 1e-8);
}
