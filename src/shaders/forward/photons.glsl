#include "../sampling/sobol.glsl"
#include "./packing.glsl"

#ifdef HAS_PHOTONS
// No light path can be connected to the camera through a mirror or glass. So some leave a photon where they land, which a camera path
// that lands in the same cell of a grid takes up. The grid is turned at random for each block of samples, and its cells shrink.
// Georgiev et al. 2012, "Light Transport Simulation with Vertex Connection and Merging".

uniform mat4 cellFromWorld;
// The reach of a photon.
uniform float photonReach;

const uint PHOTON_BITS = 8u;
const int PHOTON_BIAS = 100;
const uint PHOTON_KEY_MASK = 0xffffffu;

uint cellKey(vec3 position) {
  uvec3 cell = uvec3(ivec3(floor(clamp((cellFromWorld * vec4(position, 1.0)).xyz, -1e9, 1e9))));
  return hash(cell.x + hash(cell.y + hash(cell.z))) & PHOTON_KEY_MASK;
}

// Where a table of this size, in powers of two, keeps a cell.
ivec2 slotOfCell(uint key, ivec2 size) {
  return ivec2(key, int(key) / size.x) & size - 1;
}

uint packUnit(vec3 direction) {
  uvec3 steps = uvec3(direction * 127.0 + 127.5);
  return steps.x | steps.y << 8 | steps.z << 16;
}

vec3 unpackUnit(uint word) {
  return safeNormalize(vec3(ivec3(uvec3(word, word >> 8, word >> 16) & 255u) - 127));
}

// All but its colour, which goes in w. The top bytes hold its number of scatterings, and the top half of `strength`.
uvec3 packPhoton(vec3 position, vec3 toLight, vec3 normal, int count, float strength) {
  uint rounded = floatBitsToUint(strength) + 0x8000u;
  return uvec3(cellKey(position), packUnit(toLight), packUnit(normal)) | uvec3(min(count, 255), rounded >> 24, rounded >> 16) << 24;
}

float photonStrength(uvec4 photon) {
  return uintBitsToFloat(photon.y >> 24 << 24 | photon.z >> 24 << 16);
}
#endif
