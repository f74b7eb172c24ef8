#include "../lights/sampleLight.glsl"
#include "./beams.glsl"

// How far before a target the paths of distant lights start: beyond all that could shade it.
uniform float distantStart;

// The last of `count` records, `stride` apart, whose x is at most `u`. Stretches `u` over its span, which is its y.
uint pickRecord(uint first, uint count, uint stride, inout float u, out float chance) {
  uint low = 0u;
  while (count > 1u) {
    uint lower = count >> 1;
    bool above = uintBitsToFloat(fetchTexel(first + (low + lower) * stride).x) <= u;
    low += above ? lower : 0u;
    count = above ? count - lower : lower;
  }
  vec2 span = uintBitsToFloat(fetchTexel(first + low * stride).xy);
  chance = span.y;
  u = clamp((u - span.x) / max(span.y, TINY), 0.0, BELOW_ONE);
  return first + low * stride;
}

// A point of a light that has a surface, and what leaves it over the density by area.
vec3 emitterPoint(uint address, vec2 u, out vec3 position, out vec3 normal) {
  readLight(address);
  mat3 axes = mat3(light_axisX, light_axisY, light_axisZ);
  vec3 point = vec3(light_kind == KIND_TRIANGLE ? sampleTriangle(u) : 2.0 * u - 1.0, 0.0);
  vec3 areaNormal = light_axisZ;
#if defined(HAS_SHAPE_LIGHTS) || defined(HAS_DISK_LIGHTS)
  if (light_kind >= KIND_SPHERE && light_kind <= KIND_DISK) {
    point = sampleShape(light_kind, u);
    areaNormal = stretchedNormal(axes, settleOnShape(light_kind, point)) * shapeArea(light_kind);
  }
#endif
  float area = wideLength(areaNormal);
  normal = areaNormal / max(area, 1e-37);
  position = light_origin + axes * point;
  return light_radiance * area * patternOfLight(address, point, position);
}

// Picks the first ray of a light path, and returns the power that it carries. `density` is the environment's, if that was picked.
// `punctual` is the address of the light if it has no size, or 0.
vec3 emit(vec2 choices, vec2 onLight, vec2 across, out uint beam, out vec3 origin, out vec3 direction, out float density, out uint punctual) {
  float beamChance, lightChance;
  beam = pickRecord(beams.x, beams.y, BEAM_TEXELS, across.x, beamChance);
  readBeam(beam);
  uint address = pickRecord(beam_first + LIGHT_TEXELS - 1u, beam_count, LIGHT_TEXELS, onLight.x, lightChance) + 1u - LIGHT_TEXELS;
  readLight(address);

  // One of the four targets, or none.
  vec4 ends = vec4(beam_aimed.x, beam_aimed.x + beam_aimed.y, dot(beam_aimed.xyz, vec3(1.0)), dot(beam_aimed, vec4(1.0)));
  float u = across.x * beamChance;
  vec4 picked = vec4(lessThan(vec4(u), ends)) * vec4(greaterThanEqual(vec4(u), vec4(0.0, ends.xyz)));
  bool aimed = u < ends.w;
  across.x = clamp((aimed ? u - dot(picked, vec4(0.0, ends.xyz)) : u - ends.w) / max(aimed ? dot(picked, beam_aimed) : beam_unaimed, TINY), 0.0, BELOW_ONE);
  vec4 target = picked * targets;

  vec3 power = light_radiance;
  vec3 normal = light_axisX;
  origin = light_origin;
  direction = -light_axisX;
  density = 0.0;
  punctual = light_kind == LIGHT_POINT || light_kind == LIGHT_DIRECTIONAL ? address : 0u;
  if (light_kind > LIGHT_POINT) {
#ifdef HAS_ENVIRONMENT_LIGHT
    if (light_kind == LIGHT_ENVIRONMENT) {
      power = sampleEnvironment(onLight, direction, density);
      power /= max(density, TINY);
      direction = -direction;
    }
#endif
    origin = target.xyz + frameAround(direction) * vec3(target.w * sqrt(across.x) * onCircle(across.y), 0.0);
    float pdf = aimedDensity(beam_aimed, origin, direction, true);
    origin -= distantStart * direction;
    return pdf > 0.0 ? power / pdf : vec3(0.0);
  }

  bool isPoint = light_kind == LIGHT_POINT;
#if defined(HAS_GHOST_LIGHTS) || defined(HAS_TRIANGLE_LIGHTS) || defined(HAS_SHAPE_LIGHTS)
  if (!isPoint) power = emitterPoint(address, onLight, origin, normal) / max(lightChance, TINY);
#endif
  bool twoSided = showsSide(light_flags, true) && showsSide(light_flags, false);
  if (!isPoint && (twoSided ? choices.x < 0.5 : showsSide(light_flags, false))) normal = -normal;
  float spotHeight = min(1.0 - light_axisY.x, 2.0);
  vec3 axis = aimed ? target.xyz - origin : normal;
  mat3 frame = frameAround(dot(axis, axis) > 1e-30 ? normalize(axis) : vec3(0.0, 1.0, 0.0));
  direction = normalize(frame * (aimed || isPoint ? sampleCap(across, aimed ? dot(picked, targetCapHeights(origin)) : spotHeight) : sampleCosineHemisphere(across)));

  float cosine = dot(direction, normal);
  if (twoSided && cosine < 0.0) normal = -normal;
  cosine = twoSided ? abs(cosine) : max(cosine, 0.0);
  float pdf = aimedDensity(beam_aimed, origin, direction, false) + beam_unaimed * (isPoint ? 1.0 / (TWO_PI * max(spotHeight, TINY)) : cosine * (twoSided ? 0.5 : 1.0) * INV_PI);
  // Off its own surface, or the wall that it is set in.
  float size = largest(abs(origin)) + (isPoint ? 0.0 : largest(abs(light_axisX) + abs(light_axisY)));
  origin += (isPoint ? direction : normal) * 4.0 * roundingError(normal, abs(origin), size + 0.1 * largest(targets[3].xyz));
  // A point light's pattern depends on how far its light goes, so that is applied at the first hit.
  return pdf > 0.0 ? power * (isPoint ? 1.0 : cosine) / pdf : vec3(0.0);
}
