#include "../forward/lightPath.glsl"

// Traces a few light paths in each texel, and keeps what they add to pixels or, with `leavesPhotons`, one photon.

uniform uint recordsWide;
uniform uint firstRow;
uniform uint pathsEach;

out uvec4 record;

uvec3 splatPixels = uvec3(0u);
mat3 splatColors = mat3(0.0);

// The three places take turns. Where one is taken already, either splat may keep it.
void keepSplat(vec3 color, float u) {
  vec3 kept = splatColors[0];
  uint pixel = takeByWeight(kept, color, u) ? splatPixel : splatPixels.x;
  splatPixels = uvec3(splatPixels.yz, pixel);
  splatColors = mat3(splatColors[1], splatColors[2], kept);
}

void main() {
  uint texel = (firstRow + uint(gl_FragCoord.y)) * recordsWide + uint(gl_FragCoord.x);
  uint dither = hash(texel ^ hash(seed));
  pathStream = hash(seed);
  clearShadowRay();

  uint started = 0u;
  bool goesOn = false;
  do {
    if (!goesOn) {
      startLightPath(texel * pathsEach + started++);
      // The last turn is only for the last shadow ray.
      if (started > pathsEach) rayReach = -1.0;
    }
    uint hit, placement;
    vec3 point;
    vec4 light = traceRays(hit, placement, point);
    if (largest(light.rgb) > 0.0 && allFinite(light)) keepSplat(light.rgb, unitFloat(dither = hash(dither)));
    if (started > pathsEach) break;

    loadSurface(hit, placement, point);
    loadShading(rayDirection);
    goesOn = carryLightOn(hit != NOTHING);
  } while (true);

  float u = unitFloat(hash(dither));
  record = packSplats(splatPixels, splatColors, u);
#ifdef HAS_PHOTONS
  if (leavesPhotons) record = uvec4(keptPhoton, largest(photonColor) > 0.0 && allFinite(vec4(photonColor, 0.0)) ? packColor(photonColor, PHOTON_BITS, PHOTON_BIAS, u) : 0u);
#endif
}
