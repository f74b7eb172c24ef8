#include "./heap.glsl"

#ifdef HAS_FOG
// The address and count of the fogs.
uniform uvec2 fogs;

// Of the fog in a solid.
float densityIn(uint part) {
  float density = 0.0;
  for (uint i = 0u; i < fogs.y; i++) {
    readFog(fogs.x + i * FOG_TEXELS);
    if (fog_part == part) density += fog_density;
  }
  return density;
}
#endif
