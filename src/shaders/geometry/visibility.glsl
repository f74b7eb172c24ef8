#include "../sampling/sobol.glsl"
#include "./maps.glsl"

#if defined(HAS_CULLING) || defined(HAS_ALPHA)
#define HAS_HIT_FILTER
#endif

// Whether a surface is there for this ray. `salt` is random for each ray and surface.
bool stopsRay(uint part, uint kind, uvec3 tags, vec3 point, bool culls, bool front, uint salt) {
  readPart(part);
  if (culls && !showsSide(part_flags, front)) return false;
#ifdef HAS_ALPHA
  if (!hasFlag(part_flags, FLAG_BLENDED | FLAG_CUT_OUT)) return true;
  float alpha = part_opacity;
  uvec3 corners = cornerAddresses(tags, part_vertices, part_flags);
#ifdef HAS_VERTEX_COLORS
  if (hasFlag(part_flags, FLAG_VERTEX_COLORS)) alpha *= INTERPOLATE(vertexColor, corners, point).a;
#endif
#ifdef HAS_MAPS
  // Maps are in the order of their slots, so the two that hold alpha come first.
  for (uint i = 0u; i < min(part_mapCount, 2u); i++) {
    uint address = part_maps + i * MAP_TEXELS;
    readMap(address);
    if (map_slot > SLOT_ALPHA) break;
    mat2 edges;
    vec4 value = sampleMap(address, kind, corners, point, edges);
    alpha *= map_slot == SLOT_COLOR ? value.a : value.g;
  }
#endif
  return alpha >= part_alphaTest && (!hasFlag(part_flags, FLAG_BLENDED) || unitFloat(hash(salt)) < alpha);
#else
  return true;
#endif
}
