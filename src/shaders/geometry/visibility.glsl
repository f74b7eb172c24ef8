#include "../bsdf/fresnel.glsl"
#include "../sampling/sobol.glsl"
#include "./clouds.glsl"
#include "./maps.glsl"

#if defined(HAS_ALPHA) || defined(HAS_CLIPPING)
#define HAS_HOLES
#endif
#if defined(HAS_DECALS) || defined(HAS_SOLIDS)
#define HAS_TIES
#endif
#if defined(HAS_CLEAR_GLASS) && (defined(HAS_POINT_LIGHTS) || defined(HAS_DIRECTIONAL_LIGHTS)) || defined(HAS_GLASS) && defined(HAS_CATCHER)
#define HAS_WINDOWS
#endif
#if defined(HAS_CULLING) || defined(HAS_HOLES) || defined(HAS_TIES) || defined(HAS_WINDOWS)
#define HAS_HIT_FILTER
#endif

// Where packed positions are measured from, in the world that clipping planes are given in.
uniform vec3 sceneOrigin;

bool isClipped(uint part, vec3 position) {
#ifdef HAS_CLIPPING
  readPart(part);
  bool cornered = part_corneringPlanes > 0u;
  for (uint i = 0u; i < part_cuttingPlanes + part_corneringPlanes; i++) {
    bool behind = dot(uintBitsToFloat(fetchTexel(part_maps + part_mapCount * MAP_TEXELS + i)), vec4(position + sceneOrigin, 1.0)) < 0.0;
    if (i >= part_cuttingPlanes) cornered = cornered && behind;
    else if (behind) return true;
  }
  return cornered;
#else
  return false;
#endif
}

// Alpha is the chance that a surface is there at all. The colour is what it lets straight through, before Fresnel.
vec4 coverageAt(uint part, uint kind, uvec3 tags, vec3 point, vec3 position) {
  readPart(part);
  vec4 color = vec4(1.0);
#if defined(HAS_ALPHA) || defined(HAS_WINDOWS)
  if (hasFlag(part_flags, FLAG_BLENDED | FLAG_CUT_OUT | FLAG_GLASS)) {
    color = vec4((hasFlag(part_flags, FLAG_SOLID) ? sqrt(part_color) : part_color) * part_transmission * (1.0 - part_metalness), part_opacity);
    uvec4 corners = cornerAddresses(tags, part_vertices, part_flags);
#ifdef HAS_VERTEX_COLORS
    if (hasFlag(part_flags, FLAG_VERTEX_COLORS)) color *= INTERPOLATE(vertexColor, corners, point);
#endif
#ifdef HAS_MAPS
    // Maps are in the order of their slots, so those that matter here come first.
    uint address = part_maps;
    bool more = part_mapCount > 0u;
    do {
      readMap(address);
      mat2 edges;
      vec4 value = sampleMap(address, kind, corners, point, edges);
      if (more) color *= map_slot == SLOT_COLOR ? value : map_slot == SLOT_ALPHA ? vec4(vec3(1.0), value.g) : map_slot == SLOT_TRANSMISSION ? vec4(value.rrr, 1.0) : vec4(1.0);
      address += MAP_TEXELS;
      more = more && !hasFlag(map_flags, MAP_ENDS_COVERAGE);
    } while (more);
#endif
    color.a = color.a < part_alphaTest ? 0.0 : hasFlag(part_flags, FLAG_BLENDED) ? color.a : 1.0;
  }
#endif
  return isClipped(part, position) ? vec4(0.0) : color;
}

// What a ray is for. A camera ray culls sides as a rasteriser would. Shadow rays end at the first surface found.
// No scattered ray can find a light that has no size, or make up a catcher's shadow, so the first go through clear glass and the second through any.
const int PATH_RAY = 0;
const int CAMERA_RAY = 1;
const int SHADOW_RAY = 2;
// A camera ray run backward.
const int LENS_SHADOW_RAY = 3;
const int PUNCTUAL_SHADOW_RAY = 4;
const int CATCHER_SHADOW_RAY = 5;

// What is left of a ray's light after the windows that it has gone through.
vec3 windowTint;
#ifdef HAS_FORWARD
// The share of a catcher's light that does not go straight through a solid this smooth, since light paths bend it as they should.
float focusedShare = 0.0;
const float FOCUSING_ROUGHNESS = 0.2;
#endif

// Of the last surface with holes that a ray did not pass through.
float stoppingOpacity = 1.0;

// Whether a surface is there for this ray. `salt` is a reversed sample index, and a stream for this ray and surface.
bool stopsRay(uint part, uint kind, uvec3 tags, vec3 point, vec3 position, float cosine, int purpose, uvec2 salt) {
#if defined(HAS_HOLES) || defined(HAS_WINDOWS)
  vec4 coverage = coverageAt(part, kind, tags, point, position);
  if (sobolSingle(salt.x, salt.y) >= coverage.a) return false;
  stoppingOpacity = coverage.a;
#ifdef HAS_WINDOWS
  readPart(part);
  if (purpose >= PUNCTUAL_SHADOW_RAY && hasFlag(part_flags, purpose == CATCHER_SHADOW_RAY ? FLAG_GLASS : FLAG_CLEAR)) {
#if defined(HAS_FORWARD) && defined(HAS_CATCHER)
    if (hasFlag(part_flags, FLAG_SOLID) && part_roughness < FOCUSING_ROUGHNESS) {
      windowTint *= 1.0 - focusedShare;
      focusedShare = 0.0;
    }
#endif
    windowTint *= coverage.rgb * (1.0 - part_specularIntensity * dielectricFresnel(cosine, part_ior));
#ifdef HAS_FOG
    // Each of a solid's two surfaces stands for half of its mean chord.
    windowTint *= exp(-0.2 * part_bulk * densityIn(part));
#endif
    return false;
  }
#endif
#endif
  return true;
}

// Of surfaces in one place, a ray meets the one of the highest rank: a decal, then an opaque surface, then the way out of a solid.
const int ENTRY_RANK = 0;

int tieRank(uint flags, bool front) {
  return hasFlag(flags, FLAG_DECAL) ? 3 : !hasFlag(flags, FLAG_SOLID) ? 2 : front ? ENTRY_RANK : 1;
}
