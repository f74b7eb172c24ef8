#include "./shapes.glsl"
#include "./vertices.glsl"

uniform sampler2D colorAtlas;
uniform sampler2D dataAtlas;
uniform sampler2D floatAtlas;
// One over the width and height of each, in that order.
uniform vec2 atlasTexelSizes[3];

// A place on a surface is a kind, and a `point`: the three corner weights of a triangle, or the position on an exact shape.

// Columns: the texture coordinates at the three corners. Those of a shape are all the same.
mat3x2 cornerUvs(uint kind, uvec4 corners, vec3 point, uint set) {
#ifdef HAS_SHAPES
  vec2 uv = shapeUv(kind, point);
  if (kind != KIND_TRIANGLE) return mat3x2(uv, uv, uv);
#endif
#ifdef HAS_UV_SETS
  // As in raster, a set that the mesh lacks is all zeros.
  if (min(set, 2u) >= corners.w) return mat3x2(0.0);
#endif
  return mat3x2(vertexUv(corners.x, set), vertexUv(corners.y, set), vertexUv(corners.z, set));
}

float wrapped(float u, bool repeats, bool mirrors) {
  return repeats ? fract(u) : mirrors ? 1.0 - abs(2.0 * fract(0.5 * u) - 1.0) : clamp(u, 0.0, 1.0);
}

// `uv` is in the map's own coordinates.
vec4 sampleAtlas(uint address, vec2 uv) {
  readMap(address);
  vec2 texel = map_rectangle.zw * vec2(
    wrapped(uv.x, hasFlag(map_flags, MAP_REPEAT_U), hasFlag(map_flags, MAP_MIRROR_U)),
    wrapped(uv.y, hasFlag(map_flags, MAP_REPEAT_V), hasFlag(map_flags, MAP_MIRROR_V)));
  if (hasFlag(map_flags, MAP_NEAREST)) texel = floor(texel) + 0.5;
  if (!hasFlag(map_flags, MAP_BORDERED)) texel = clamp(texel, vec2(0.5), map_rectangle.zw - 0.5);
  texel += map_rectangle.xy;
#ifdef HAS_FLOAT_MAPS
  if (hasFlag(map_flags, MAP_FLOAT)) return textureLod(floatAtlas, texel * atlasTexelSizes[2], 0.0);
#endif
  if (hasFlag(map_flags, MAP_SRGB)) return textureLod(colorAtlas, texel * atlasTexelSizes[0], 0.0);
  return textureLod(dataAtlas, texel * atlasTexelSizes[1], 0.0);
}

// `edges` is how the map's own coordinates change from the first corner to the other two.
vec4 sampleMap(uint address, uint kind, uvec4 corners, vec3 point, out mat2 edges) {
  readMap(address);
  mat3x2 uvs = cornerUvs(kind, corners, point, map_flags & MAP_UV_SET);
  mat2 rawEdges = mat2(uvs[1] - uvs[0], uvs[2] - uvs[0]);
  vec3 uv = vec3(uvs[0] + rawEdges * point.yz, 1.0);
  edges = mat2(map_uFromUv.x, map_vFromUv.x, map_uFromUv.y, map_vFromUv.y) * (kind == KIND_TRIANGLE ? rawEdges : mat2(1.0));
  return sampleAtlas(address, vec2(dot(map_uFromUv, uv), dot(map_vFromUv, uv)));
}
