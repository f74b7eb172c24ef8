#include "../integrator/atSurface.glsl"
#include "./beams.glsl"
#include "./photons.glsl"

#ifdef HAS_FORWARD
// Where light paths can end, and what a camera path gets from them.

uniform sampler2D splats;
uniform float splatScale;

// What the light paths of this block add to each sample of this pixel.
vec3 splattedLight() {
  return splatScale > 0.0 ? min(texelFetch(splats, ivec2(gl_FragCoord.xy), 0).rgb, LARGEST_HALF) * splatScale : vec3(0.0);
}

// The height of the lobes, from a value of `evaluateBsdf` and the cosine in it. It is the same with the two directions swapped.
float peakOf(vec3 value, float cosine) {
  return largest(value) / (max(abs(cosine), 1e-4) * (cosine < 0.0 && !materialIsThin ? materialEta : 1.0));
}

// Whether light paths can end on the surface just loaded.
bool takesLightPaths() {
  return !isGlassy() && bsdfHasRoughLobes();
}

// Of a connection to the camera, from the surface just loaded.
float connectionReach(float cosine) {
  return forwardReaches.x * square(pixelSizeAt(surfacePosition)) / max(cosine, 0.2);
}

bool isSeenDirectly() {
  return pathScatterings == 1 && !pathMetCatcher;
}

// Call before the path leaves a surface.
void noteScattering(bool rough, vec3 value, float cosine) {
  float peak = peakOf(value, cosine);
  // Light that comes straight to the first rough surface is the camera path's alone.
  rayLobe = !rough ? SMOOTH_LOBE : pathIsSharp ? vec2(0.0) : lobeToward(peak, cosine);
  if (!rough || !pathIsSharp || !takesLightPaths() || cosine <= 0.0) return;
  pathReach = isSeenDirectly() ? connectionReach(bsdfOutgoing.z) : 0.0;
#ifdef HAS_PHOTONS
  if (!isSeenDirectly()) pathReach = photonReach;
#endif
  pathReach *= mattenessOf(peak);
}

#ifdef HAS_PHOTONS
uniform usampler2D photons;
uniform sampler2D cells;

// Returns how many photons the one found stands for: 0 if there is none for the surface just loaded.
float findPhoton(out uvec4 photon) {
  photon = uvec4(0u);
  if (!pathIsSharp || isSeenDirectly() || photonReach == 0.0 || !takesLightPaths()) return 0.0;
  uint key = cellKey(surfacePosition);
  vec4 cell = texelFetch(cells, slotOfCell(key, textureSize(cells, 0)), 0);
  photon = texelFetch(photons, ivec2(cell.xy), 0);
  bool fits = (photon.x & PHOTON_KEY_MASK) == key && dot(unpackUnit(photon.z), facingNormal) > 0.5 && pathBounces() + int(photon.x >> 24) <= scatterings.y;
  return fits ? cell.a : 0.0;
}

// `value` and `cosine` are the lobes' toward where it came from.
vec3 takePhoton(uvec4 photon, vec3 value, float cosine) {
  float share = forwardShare(photonStrength(photon), photonReach * mattenessOf(peakOf(value, cosine)));
  // A shading normal may face the light more than the true one, on which the photon landed.
  float slant = max(dot(unpackUnit(photon.y), facingNormal), 0.25 * cosine);
  return cosine > 0.0 ? pathThroughput * pathColor() * value * unpackColor(photon.w, PHOTON_BITS, PHOTON_BIAS) * (share / slant) : vec3(0.0);
}
#endif
#endif
