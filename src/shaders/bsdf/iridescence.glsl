#include "./material.glsl"
#include "./thinFilm.glsl"

// What the film adds to Schlick's reflectance of a base, which may be less than nothing.
vec3 filmExcess(float cosine, vec3 headOn) {
#ifdef HAS_IRIDESCENCE
  vec3 film = thinFilmFresnel(cosine, materialFilmIor, materialFilmThickness, headOn);
  return materialIridescence * (film - mix(headOn, vec3(1.0), schlickWeight(cosine)));
#else
  return vec3(0.0);
#endif
}
