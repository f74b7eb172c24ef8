#include "../geometry/surface.glsl"
#include "../geometry/visibility.glsl"
#include "./emitters.glsl"
#include "./environment.glsl"

#if defined(HAS_RECTANGLE_LIGHTS) || defined(HAS_DISK_LIGHTS)
#define HAS_GHOST_LIGHTS
#endif

// Stands for the density of a light that has no size, which no scattered ray can find.
const float PUNCTUAL_PDF = 1e18;

// How an emitter's map, its transparency and its clipping planes change its light at one point.
vec3 emissionPatternAt(uint part, uint kind, uint triangle, vec3 point, vec3 position) {
  vec3 color = vec3(1.0);
  readTriangle(triangle);
  uvec3 tags = uvec3(triangle_tagA, triangle_tagB, triangle_tagC);
#if defined(HAS_HOLES) && defined(HAS_EMISSION)
  color *= coverageAt(part, kind, tags, point, position).a;
#endif
#ifdef HAS_EMISSIVE_MAPS
  readPart(part);
  uvec4 corners = cornerAddresses(tags, part_vertices, part_flags);
  // Maps are in the order of their slots, so few can come before this one.
  uint found = 0u;
  for (uint i = 0u; i < min(part_mapCount, SLOT_EMISSION + 1u); i++) {
    readMap(part_maps + i * MAP_TEXELS);
    if (map_slot == SLOT_EMISSION) found = part_maps + i * MAP_TEXELS;
  }
  mat2 edges;
  if (found != 0u) color *= sampleMap(found, kind, corners, point, edges).rgb;
#endif
  return color;
}

// The same, for a light's record and a point in its axes.
vec3 patternOfLight(uint address, vec3 point, vec3 position) {
  readLight(address);
  if (hasFlag(light_flags, FLAG_GHOST)) return vec3(1.0);
  return emissionPatternAt(light_part, light_kind, light_triangle, light_kind == KIND_TRIANGLE ? vec3(1.0 - point.x - point.y, point.xy) : point, position);
}

// The share of a point or spot light's intensity that arrives from `distance` along `toLight`.
vec3 pointLightPattern(uint address, vec3 toLight, float distance) {
  readLight(address);
  vec3 pattern = vec3(punctualFalloff(distance, -dot(toLight, light_axisX), light_axisY.xy, light_axisZ.x, light_axisZ.y));
#ifdef HAS_SPOT_MAPS
  vec3 right = unpackDirection(light_triangle);
  vec3 inLight = -toLight * mat3(right, cross(right, light_axisX), light_axisX);
  vec2 onSlide = inLight.xy * vec2(light_axisY.z, light_axisZ.z) / max(inLight.z, 1e-6);
  if (light_part != 0u && max(abs(onSlide.x), abs(onSlide.y)) < 1.0) pattern *= sampleAtlas(light_part, 0.5 * onSlide + 0.5).rgb;
#endif
  return pattern;
}

// The irradiance from a light that has no size, on a surface that faces it. The rest is as below.
vec3 punctualLightAt(uint address, vec3 position, float slack, out vec3 direction, out float reach) {
  readLight(address);
  vec3 irradiance = light_radiance;
  direction = light_axisX;
  reach = HUGE;
#ifdef HAS_POINT_LIGHTS
  if (light_kind == LIGHT_POINT) {
    reach = distance(light_origin, position);
    direction = (light_origin - position) / max(reach, TINY);
    irradiance *= pointLightPattern(address, direction, reach);
    // A light set exactly on a wall should still shine.
    reach -= 4.0 * (slack + roundingError(direction, abs(light_origin), reach));
  }
#endif
  return irradiance;
}

// Picks a direction toward one light. Returns the radiance from there over `pdf`, which is by solid angle.
// A shadow ray from within `slack` of `position` may go as far as `reach` without meeting the light itself.
vec3 sampleLight(uint address, vec3 position, float slack, vec2 u, out vec3 direction, out float reach, out float pdf) {
  readLight(address);
  vec3 offset = light_origin - position;
  vec3 weight = punctualLightAt(address, position, slack, direction, reach);
  pdf = PUNCTUAL_PDF;

#ifdef HAS_ENVIRONMENT_LIGHT
  if (light_kind == LIGHT_ENVIRONMENT) {
    weight = sampleEnvironment(u, direction, pdf);
    weight /= max(pdf, TINY);
  }
#endif

#if defined(HAS_GHOST_LIGHTS) || defined(HAS_TRIANGLE_LIGHTS) || defined(HAS_SHAPE_LIGHTS)
  if (light_kind <= LIGHT_RECTANGLE) {
    mat3 axes = mat3(light_axisX, light_axisY, light_axisZ);
    vec3 point = vec3(0.0);
    // For flat lights other than disks, the third axis is the normal times the area.
    vec3 areaNormal = light_axisZ;
    float solidAngle = 0.0;
#ifdef HAS_TRIANGLE_LIGHTS
    if (light_kind == KIND_TRIANGLE) point.xy = sampleTriangle(u);
#endif
#ifdef HAS_RECTANGLE_LIGHTS
    if (light_kind == LIGHT_RECTANGLE) {
      vec2 low, high, strips;
      solidAngle = viewRectangle(offset, light_axisX, light_axisY, light_axisZ / wideLength(light_axisZ), low, high, strips);
      point.xy = 2.0 * (solidAngle > 0.0 ? (sampleSphericalRectangle(u, low, high, strips) - low) / (high - low) : u) - 1.0;
    }
#endif
#if defined(HAS_SHAPE_LIGHTS) || defined(HAS_DISK_LIGHTS)
    if (light_kind >= KIND_SPHERE && light_kind <= KIND_DISK) {
      point = sampleShape(light_kind, u);
#ifdef HAS_SHAPE_LIGHTS
      float radiusSquared = lengthSquared(light_axisX);
      float capHeight = hasFlag(light_flags, FLAG_ROUND) ? sphereCapHeight(offset, radiusSquared) : 0.0;
      if (capHeight > 0.0) {
        point = sampleVisibleSphere(u, offset, sqrt(radiusSquared), capHeight) * axes;
        solidAngle = TWO_PI * capHeight;
      }
#endif
      areaNormal = stretchedNormal(axes, settleOnShape(light_kind, point)) * shapeArea(light_kind);
    }
#endif
    float area = wideLength(areaNormal);
    vec3 normal = areaNormal / max(area, 1e-37);
    offset += axes * point;
    float distance = length(offset);
    direction = offset / max(distance, TINY);
    float cosine = -dot(direction, normal);
    pdf = solidAngle > 0.0 ? 1.0 / solidAngle : pdfFromArea(area, distance, cosine);
    weight *= showsSide(light_flags, cosine > 0.0) ? 1.0 / max(pdf, TINY) : 0.0;
    weight *= patternOfLight(address, point, position + offset);
    float error = slack + 4.0 * roundingError(normal, abs(light_origin), distance + largest(abs(light_axisX) + abs(light_axisY)));
    reach = max(distance - error / max(abs(cosine), 1e-6), 0.5 * distance);
  }
#endif
  return weight;
}

// The density with which `sampleLight` picks the surface just loaded, from `position`.
float surfaceLightPdf(uint address, vec3 position, vec3 direction, float distance) {
#ifdef HAS_SHAPE_LIGHTS
  readLight(address);
  float capHeight = hasFlag(light_flags, FLAG_ROUND) ? sphereCapHeight(light_origin - position, lengthSquared(light_axisX)) : 0.0;
  if (capHeight > 0.0) return 1.0 / (TWO_PI * capHeight);
#endif
  return pdfFromArea(surfaceArea, distance, dot(direction, surfaceNormal));
}

// Whether a ray passes through the bright side of an area light before `reach`, and the density of `sampleLight` there.
bool crossesAreaLight(uint address, vec3 origin, vec3 direction, float reach, out float pdf) {
  readLight(address);
  vec3 offset = light_origin - origin;
  vec3 normal = light_axisZ / wideLength(light_axisZ);
  float cosine = -dot(direction, normal);
  float height = -dot(offset, normal);
  float distance = height / max(cosine, 1e-12);
  vec3 onPlane = distance * direction - offset;
  vec2 halvesSquared = vec2(lengthSquared(light_axisX), lengthSquared(light_axisY));
  vec2 point = abs(vec2(dot(onPlane, light_axisX), dot(onPlane, light_axisY)) / halvesSquared);
  bool rectangle = light_kind == LIGHT_RECTANGLE;
  vec2 halves = sqrt(halvesSquared);
  pdf = pdfFromArea((rectangle ? 4.0 : PI) * halves.x * halves.y, distance, cosine);
#ifdef HAS_RECTANGLE_LIGHTS
  vec2 low, high, strips;
  float solidAngle = viewRectangle(offset, light_axisX, light_axisY, normal, low, high, strips);
  if (rectangle && solidAngle > 0.0) pdf = 1.0 / solidAngle;
#endif
  // A light set flush in a wall wins over the wall.
  bool inFront = height - 4.0 * roundingError(normal, abs(light_origin), distance + halves.x + halves.y) < reach * cosine;
  return cosine > 0.0 && height > 0.0 && inFront && (rectangle ? max(point.x, point.y) : dot(point, point)) <= 1.0;
}
