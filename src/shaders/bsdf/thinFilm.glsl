#include "./fresnel.glsl"

// Belcour and Barla 2017, "A Practical Extension to Microfacet Theory for the Modeling of Varying Iridescence",
// with the simplifications of KHR_materials_iridescence. Lengths are in nanometres.

// The colour of two waves that meet with this difference of path and of phase: the Fourier transform of the CIE observer,
// as the paper's Gaussians fit it. White for no difference.
vec3 interferenceColor(float path, vec3 phase) {
  const vec4 FREQUENCIES = TWO_PI * 1e-3 * vec4(1.6810, 1.7953, 2.2084, 2.2399);
  const vec4 VARIANCES = TWO_PI * TWO_PI * 1e-9 * vec4(4.3278, 9.3046, 6.6121, 4.5282);
  const vec4 AREAS = vec4(0.8466, 1.0002, 1.0011, 0.1538);
  const mat3 RGB_FROM_XYZ = mat3(3.2405, -0.9693, 0.0556, -1.5371, 1.8760, -0.2040, -0.4985, 0.0416, 1.0572);
  vec4 lobes = AREAS * cos(FREQUENCIES * path + phase.xyzx) * exp(-VARIANCES * path * path);
  return RGB_FROM_XYZ * vec3(lobes.x + lobes.w, lobes.yz) / (RGB_FROM_XYZ * vec3(1.0));
}

// The reflectance of a film over a base whose head-on reflectance in air is `base`.
vec3 thinFilmFresnel(float cosine, float filmIor, float thickness, vec3 base) {
  // A film that thins to nothing leaves the base as it was.
  filmIor = mix(1.0, filmIor, smoothstep(0.0, 0.03, thickness));
  float inFilm = refractedCosine(cosine, filmIor);
  vec3 amplitude = sqrt(clamp(base, 0.0, 0.9999));
  vec3 baseIor = (1.0 + amplitude) / (1.0 - amplitude);
  vec3 contrast = (baseIor - filmIor) / (baseIor + filmIor);

  float top = filmIor == 1.0 ? 0.0 : mix(square((filmIor - 1.0) / (filmIor + 1.0)), 1.0, schlickWeight(cosine));
  vec3 bottom = mix(contrast * contrast, vec3(1.0), schlickWeight(inFilm));
  vec3 roundTrip = clamp(top * bottom, 1e-5, 0.9999);
  vec3 fromBelow = square(1.0 - top) * bottom / (1.0 - roundTrip);

  // Reflection off a denser medium turns the wave over.
  vec3 phase = PI + PI * vec3(lessThan(baseIor, vec3(filmIor)));
  float path = 2.0 * filmIor * thickness * inFilm;
  vec3 echo = sqrt(roundTrip);
  vec3 fringes = echo * (interferenceColor(path, phase) + echo * interferenceColor(2.0 * path, 2.0 * phase));
  return clamp(top + fromBelow + 2.0 * (fromBelow - (1.0 - top)) * fringes, 0.0, 1.0);
}
