#include "../bsdf/material.glsl"
#include "../geometry/maps.glsl"
#include "./camera.glsl"
#include "./normals.glsl"

#if defined(HAS_SMOOTH_NORMALS) || defined(HAS_NORMAL_MAPS) || defined(HAS_BUMP_MAPS)
#define HAS_SHADING_NORMALS
#endif

// Set by `loadShading`, beside the material. Both normals are on the side that the ray came from.
vec3 facingNormal;
vec3 shadingNormal;
vec3 clearcoatNormal;
vec3 shadingEmission;
// Where anisotropy stretches highlights. Not of unit length, nor quite in the surface.
vec3 shadingTangent;
uint shadingFlags;
uint shadingEmitters;
bool hitFront;

// Beside the material, for the maps to build on.
float bumpHeight;
vec2 anisotropyVector;
mat2 tangentUvEdges;
float thinnestFilm;

#ifdef HAS_MAPS
void applyMap(uint address) {
  readMap(address);
  mat2 uvEdges;
  vec3 point = surfacePoint;
#ifdef HAS_BUMP_MAPS
  // In three a bump's slope is the change of height from one pixel to the next.
  bool steps = map_slot == SLOT_BUMP_X || map_slot == SLOT_BUMP_Y;
  mat3 bumpFrame = frameAround(surfaceNormal);
  vec3 bumpAxis = map_slot == SLOT_BUMP_X ? bumpFrame[0] : bumpFrame[1];
  if (steps) point = pointAfterStep(bumpAxis * pixelSizeAt(surfacePosition));
#endif
  vec4 value = sampleMap(address, surfaceKind, surfaceCorners, point, uvEdges);
#ifdef HAS_BUMP_MAPS
  if (map_slot == SLOT_BUMP) bumpHeight = value.r;
  if (steps) shadingNormal -= bumpAxis * (value.r - bumpHeight) * map_strength.x;
  if (map_slot == SLOT_BUMP_Y) shadingNormal = normalize(shadingNormal);
#endif
#ifdef HAS_ANISOTROPY
  if (map_slot == SLOT_NORMAL) tangentUvEdges = uvEdges;
  if (map_slot == SLOT_ANISOTROPY) {
    vec2 turn = safeNormalize(vec3(2.0 * value.rg - 1.0, 0.0)).xy * value.b;
    anisotropyVector = mat2(turn, -turn.y, turn.x) * anisotropyVector;
  }
#endif
  if (map_slot == SLOT_DIFFUSE_ROUGHNESS) materialDiffuseRoughness *= value.r;
  if (map_slot == SLOT_IRIDESCENCE) materialIridescence *= value.r;
  if (map_slot == SLOT_FILM_THICKNESS) materialFilmThickness = mix(thinnestFilm, materialFilmThickness, value.g);
  if (map_slot == SLOT_COLOR) materialColor *= value.rgb;
  if (map_slot == SLOT_EMISSION) shadingEmission *= value.rgb;
  if (map_slot == SLOT_ROUGHNESS || map_slot == SLOT_ROUGHNESS_METALNESS) materialRoughness *= value.g;
  if (map_slot == SLOT_METALNESS || map_slot == SLOT_ROUGHNESS_METALNESS) materialMetalness *= value.b;
  if (map_slot == SLOT_TRANSMISSION) materialTransmission *= value.r;
  if (map_slot == SLOT_SPECULAR_COLOR) materialSpecularColor *= value.rgb;
  if (map_slot == SLOT_SPECULAR_INTENSITY) materialSpecularIntensity *= value.a;
  if (map_slot == SLOT_SHEEN_COLOR) materialSheenColor *= value.rgb;
  if (map_slot == SLOT_SHEEN_ROUGHNESS) materialSheenRoughness *= value.a;
  if (map_slot == SLOT_CLEARCOAT) materialClearcoat *= value.r;
  if (map_slot == SLOT_CLEARCOAT_ROUGHNESS) materialClearcoatRoughness *= value.g;
#ifdef HAS_NORMAL_MAPS
  if (map_slot == SLOT_NORMAL || map_slot == SLOT_OBJECT_NORMAL || map_slot == SLOT_CLEARCOAT_NORMAL) {
    vec3 stored = 2.0 * value.xyz - 1.0;
    if (hasFlag(map_flags, MAP_TWO_CHANNELS)) stored.z = safeSqrt(1.0 - dot(stored.xy, stored.xy));
    vec3 normal = safeNormalize(map_slot == SLOT_OBJECT_NORMAL
      ? surfaceNormalMatrix * stored
      : tangentFrame(shadingFlags, uvEdges) * vec3(stored.xy * map_strength, stored.z));
    if (dot(normal, normal) < 0.5) normal = surfaceSmoothNormal;
    if (map_slot == SLOT_CLEARCOAT_NORMAL) clearcoatNormal = normal; else shadingNormal = normal;
  }
#endif
}
#endif

// Sets the material and the variables above for the surface just loaded, as seen along `direction`.
void loadShading(vec3 direction) {
  readPart(surfacePart);
  hitFront = dot(direction, surfaceNormal) < 0.0;
  shadingFlags = part_flags;
  shadingEmitters = part_emitters;
  shadingEmission = part_emission;
  shadingNormal = clearcoatNormal = surfaceSmoothNormal;

  materialColor = part_color * surfaceTint;
  materialIsThin = hasFlag(part_flags, FLAG_THIN);
  materialRoughness = 1.0;
  materialMetalness = materialTransmission = materialSpecularIntensity = materialSheenRoughness = 0.0;
  materialClearcoat = materialClearcoatRoughness = 0.0;
  materialSpecularColor = materialSheenColor = vec3(0.0);
  materialIor = 1.0;
#if defined(HAS_SPECULAR) || defined(HAS_GLASS)
  materialRoughness = part_roughness;
  materialMetalness = part_metalness;
  materialTransmission = part_transmission;
  materialIor = part_ior;
  materialSpecularColor = part_specularColor;
  materialSpecularIntensity = part_specularIntensity;
#endif
  materialEta = hitFront || materialIsThin ? materialIor : 1.0 / materialIor;
#ifdef HAS_SHEEN
  materialSheenColor = part_sheenColor;
  materialSheenRoughness = part_sheenRoughness;
#endif
#ifdef HAS_CLEARCOAT
  materialClearcoat = part_clearcoat;
  materialClearcoatRoughness = part_clearcoatRoughness;
#endif
  materialDiffuseRoughness = part_diffuseRoughness;
  materialRetroreflectivity = part_retroreflectivity;
  materialIridescence = part_iridescence;
  materialFilmIor = part_filmIor;
  thinnestFilm = part_filmThicknesses.x;
  materialFilmThickness = part_filmThicknesses.y;
  anisotropyVector = part_anisotropy;
  bumpHeight = 0.0;
#ifdef HAS_ANISOTROPY
  mat3x2 uvs = cornerUvs(surfaceKind, surfaceCorners, surfacePoint, 0u);
  tangentUvEdges = surfaceKind == KIND_TRIANGLE ? mat2(uvs[1] - uvs[0], uvs[2] - uvs[0]) : mat2(1.0);
#endif

#ifdef HAS_MAPS
  if (part_mapCount > 0u) {
    uint map = part_maps;
    do {
      applyMap(map);
      map += MAP_TEXELS;
    } while (map < part_maps + part_mapCount * MAP_TEXELS);
  }
#endif
#ifdef HAS_EMISSION
  if (hasFlag(part_flags, FLAG_UNLIT)) {
    shadingEmission = materialColor;
    materialColor = vec3(0.0);
  }
  if (!showsSide(part_flags, hitFront)) shadingEmission = vec3(0.0);
#endif
  materialColor = clamp(materialColor, 0.0, 1.0);
#ifdef HAS_ANISOTROPY
  materialAnisotropy = min(length(anisotropyVector), 1.0);
  mat3 tangents = tangentFrame(part_flags, tangentUvEdges);
  shadingTangent = mat2x3(safeNormalize(tangents[0]), safeNormalize(tangents[1])) * anisotropyVector;
  // A lobe cannot be rough one way and a perfect mirror the other.
  if (materialAnisotropy > 0.0) materialRoughness = max(materialRoughness, SMOOTH_ROUGHNESS);
#endif

  float side = hitFront ? 1.0 : -1.0;
  facingNormal = side * surfaceNormal;
  shadingNormal *= side;
  clearcoatNormal *= side;
#ifdef HAS_SHADING_NORMALS
  shadingNormal = keepReflectionAbove(shadingNormal, facingNormal, -direction);
  clearcoatNormal = keepReflectionAbove(clearcoatNormal, facingNormal, -direction);
#endif
}

// Where a ray starts that leaves on the viewer's side of the surface or `crosses` it.
vec3 offsetOrigin(bool crosses) {
  return surfacePosition + facingNormal * (crosses ? -surfaceError : surfaceError);
}

// Columns: two tangents and the shading normal.
mat3 shadingFrame() {
#ifdef HAS_ANISOTROPY
  vec3 across = safeNormalize(cross(shadingNormal, shadingTangent));
  if (dot(across, across) > 0.5) return mat3(cross(across, shadingNormal), across, shadingNormal);
#endif
  return frameAround(shadingNormal);
}

// Light that only grazes an opaque triangle is taken to the curved surface instead, so that shadows show no facets.
// Returns the normal that parts the two sides, and how far to raise the origin of a ray along `direction`.
vec3 horizonFor(vec3 direction, out vec3 lift) {
  lift = vec3(0.0);
#ifdef HAS_SMOOTH_NORMALS
  const float GRAZING_COSINE = 0.3;
  float side = hitFront ? 1.0 : -1.0;
  if (materialTransmission == 0.0 && side * surfaceBulge > 0.0) {
    lift = surfaceNormal * surfaceBulge * clamp(1.0 - dot(direction, facingNormal) / GRAZING_COSINE, 0.0, 1.0);
    return side * surfaceSmoothNormal;
  }
#endif
  return facingNormal;
}
