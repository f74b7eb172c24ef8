#include "../bsdf/material.glsl"
#include "../geometry/maps.glsl"
#include "../geometry/surface.glsl"

// Set by `loadShading`, beside the material. Both normals are on the side that the ray came from.
vec3 facingNormal;
vec3 shadingNormal;
vec3 clearcoatNormal;
vec3 shadingEmission;
vec3 shadingAbsorption;
uint shadingFlags;
uint shadingEmitters;
bool hitFront;

// Tilts a shading normal until its mirror direction is above the true surface, so that no rim goes black.
vec3 keepReflectionAbove(vec3 normal, vec3 outgoing) {
  vec3 mirrored = reflect(-outgoing, normal);
  float shortfall = min(0.01, 0.5 * dot(outgoing, facingNormal)) - dot(mirrored, facingNormal);
  return shortfall > 0.0 ? normalize(outgoing + normalize(mirrored + shortfall * facingNormal)) : normal;
}

#ifdef HAS_NORMAL_MAPS
// Columns: where a normal map's x, y and z point on the front side, by three's conventions.
mat3 tangentFrame(mat2 uvEdges) {
  vec3 normal = surfaceSmoothNormal;
  if (hasFlag(shadingFlags, FLAG_TANGENTS)) {
    vec4 stored = INTERPOLATE(vertexTangent, surfaceCorners, surfacePoint);
    vec3 tangent = safeNormalize(surfaceWorldFromLocal * stored.xyz);
    return mat3(tangent, cross(normal, tangent) * sign(stored.w * determinant(surfaceWorldFromLocal)), normal);
  }
  // The gradients of u and v. Schuler 2013, "Normal Mapping without Precomputed Tangents".
  float scale = sign(dot(cross(surfaceEdges[0], surfaceEdges[1]), normal)) / max(length(surfaceEdges[0]), TINY);
  mat2x3 gradients = mat2x3(cross(surfaceEdges[1], normal), cross(normal, surfaceEdges[0])) * scale * transpose(uvEdges);
  gradients *= inversesqrt(max(max(lengthSquared(gradients[0]), lengthSquared(gradients[1])), 1e-37));
  return mat3(gradients[0], gradients[1], normal);
}
#endif

#ifdef HAS_MAPS
void applyMap(uint address) {
  readMap(address);
  mat2 uvEdges;
  vec4 value = sampleMap(address, surfaceKind, surfaceCorners, surfacePoint, uvEdges);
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
    vec3 normal = safeNormalize(map_slot == SLOT_OBJECT_NORMAL
      ? surfaceNormalMatrix * stored
      : tangentFrame(uvEdges) * vec3(stored.xy * map_strength, stored.z));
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
  shadingAbsorption = part_absorption;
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
  materialColor = min(materialColor, 1.0);

  float side = hitFront ? 1.0 : -1.0;
  facingNormal = side * surfaceNormal;
  shadingNormal *= side;
  clearcoatNormal *= side;
#if defined(HAS_SMOOTH_NORMALS) || defined(HAS_NORMAL_MAPS)
  shadingNormal = keepReflectionAbove(shadingNormal, -direction);
  clearcoatNormal = keepReflectionAbove(clearcoatNormal, -direction);
#endif
}

// Where a ray leaving the surface along `direction` starts.
vec3 offsetOrigin(vec3 direction) {
  return surfacePosition + surfaceNormal * (dot(direction, surfaceNormal) < 0.0 ? -surfaceError : surfaceError);
}
