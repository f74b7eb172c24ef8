#include "../math/vectors.glsl"
#include "./heap.glsl"

// The address of the part that a triangle in world space belongs to.
uint partFromTags(uvec3 tags) {
  tags &= 255u;
  return (tags.x | tags.y << 8 | tags.z << 16) * HEAP_PART_ALIGNMENT;
}

// The addresses of a triangle's three vertices, and the number of texels that each has.
uvec4 cornerAddresses(uvec3 tags, uint vertices, uint flags) {
  uint texels = hasFlag(flags, FLAG_VERTEX_TEXEL_2) ? 3u : hasFlag(flags, FLAG_VERTEX_TEXEL_1) ? 2u : 1u;
  return uvec4(vertices + (tags >> 8) * texels, texels);
}

vec3 vertexNormal(uint address) {
  readVertex(address);
  return unpackDirection(vertex_normal);
}

// w is the handedness.
vec4 vertexTangent(uint address) {
  readVertex(address);
  return vec4(unpackDirection(vertex_tangent), hasFlag(vertex_tangent, 1u) ? -1.0 : 1.0);
}

vec2 vertexUv(uint address, uint set) {
#ifdef HAS_UV_SETS
  uvec4 texel = fetchTexel(address + min(set, 2u));
  return uintBitsToFloat(set == 2u ? texel.xy : texel.zw);
#else
  readVertex(address);
  return vertex_uv0;
#endif
}

vec4 vertexColor(uint address) {
  readVertex(address);
  return vec4(unpackHalf2x16(vertex_redGreen), unpackHalf2x16(vertex_blueAlpha));
}

#define INTERPOLATE(read, corners, weights) (read(corners.x) * weights.x + read(corners.y) * weights.y + read(corners.z) * weights.z)
