#include "./catcher.glsl"

#ifdef HAS_FOG
// Where the fogs are. One in the air fills a convex shape that no ray hits. One in a solid is there while that solid is a path's medium.

// How many of the first fogs fill the scene. They cast no shadow on a catcher, where it would darken the whole page.
uniform uint sceneFogs;

// The part of a span where `k.x s^2 + 2 k.y s + k.z` is negative, with s measured from its start.
// A line steeper than a cone is inside it at both ends, and `widens` says that the far one is the real cone.
vec2 withinQuadric(vec2 span, vec3 k, bool widens) {
  float a = (k.x < 0.0 ? -1.0 : 1.0) * max(abs(k.x), 1e-9);
  float root = safeSqrt(k.y * k.y - a * k.z);
  float q = k.y < 0.0 ? root - k.y : -root - k.y;
  vec2 t = span.x + vec2(q / a, root == 0.0 ? q / a : k.z / q);
  t = vec2(min(t.x, t.y), max(t.x, t.y));
  if (a < 0.0) t = widens ? vec2(t.y, HUGE) : vec2(0.0, t.x);
  return vec2(max(span.x, t.x), min(span.y, t.y));
}

// Where a ray is in a fog, up to `reach`. Empty if y is not above x. `solid` is the part that the ray is in, or 0.
vec2 fogSpan(uint address, uint solid, vec3 origin, vec3 direction, float reach) {
  readFog(address);
  // A ray that escapes a solid came through a hole in the mesh.
  if (solid != 0u || fog_part != 0u) return vec2(0.0, fog_part == solid && reach < HUGE ? reach : 0.0);

  vec3 p = transform(fog_localFromWorldX, fog_localFromWorldY, fog_localFromWorldZ, vec4(origin, 1.0));
  vec3 d = transform(fog_localFromWorldX, fog_localFromWorldY, fog_localFromWorldZ, vec4(direction, 0.0));
  vec3 slopes = 1.0 / mix(d, vec3(1e-20), lessThan(abs(d), vec3(1e-20)));
  vec2 span = vec2(max(largest(-p * slopes - abs(slopes)), 0.0), min(-largest(p * slopes - abs(slopes)), reach));
#ifdef HAS_CATCHER
  // The catcher stands for a floor, so there is no fog below it.
  float height = dot(catcherPlane, vec4(origin, 1.0));
  float descent = -dot(direction, catcherPlane.xyz);
  if (height > -1e-4 * span.y && descent > 1e-6) span.y = min(span.y, height / descent);
#endif
  if (fog_kind == KIND_NODE || span.y <= span.x) return span;

  // From where the ray enters the box, which keeps the coefficients small.
  p += span.x * d;
  vec3 k = quadricCoefficients(fog_kind);
  float a = dot(d.xz, d.xz) - k.z * d.y * d.y;
  float halfB = dot(p.xz, d.xz) - (0.5 * k.y + k.z * p.y) * d.y;
  float c = dot(p.xz, p.xz) - (k.x + (k.y + k.z * p.y) * p.y);
  return withinQuadric(span, vec3(a, halfB, c) / dot(d, d), d.y < 0.0);
}

// The share of light that gets along a ray. Fogs before `first` are left out.
float fogTransmittance(uint first, uvec4 media, vec3 origin, vec3 direction, float reach) {
  float depth = 0.0;
  for (uint i = first; i < fogs.y; i++) {
    readFog(fogs.x + i * FOG_TEXELS);
    vec2 span = fogSpan(fogs.x + i * FOG_TEXELS, partOfMedium(media.x), origin, direction, reach);
    if (span.y > span.x) depth += fog_density * (span.y - span.x);
  }
  return exp(-depth);
}

// Whether these media are those inside a solid that holds fog.
bool isClouded(uvec4 media) {
  return media.x != AIR && densityIn(partOfMedium(media.x)) > 0.0;
}
#endif
