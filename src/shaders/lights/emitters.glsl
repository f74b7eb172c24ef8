#include "../sampling/sphericalRectangle.glsl"
#include "../sampling/warps.glsl"

// The density by solid angle of a point picked by area.
float pdfFromArea(float area, float distance, float cosine) {
  return distance * distance / max(area * abs(cosine), 1e-37);
}

// Below this, sampling by area is as good, and the GPU's arctangent is too coarse for the alternative.
const float LEAST_SOLID_ANGLE = 0.05;

// A rectangle with half-axes `x` and `y`, seen from `offset` to its centre, in the terms of sphericalRectangle.glsl.
// Returns its solid angle, or 0 if it should be sampled by area.
float viewRectangle(vec3 offset, vec3 x, vec3 y, vec3 normal, out vec2 low, out vec2 high, out vec2 strips) {
  vec2 halves = vec2(length(x), length(y));
  vec2 center = vec2(dot(offset, x), dot(offset, y)) / halves;
  float height = max(abs(dot(offset, normal)), 1e-6 * (halves.x + halves.y));
  low = (center - halves) / height;
  high = (center + halves) / height;
  strips = rectangleStrips(low, high);
  float solidAngle = strips.y - strips.x;
  return solidAngle > LEAST_SOLID_ANGLE ? solidAngle : 0.0;
}

// One less the cosine of the cone that a sphere fills, or 0 from inside it or from its own surface.
float sphereCapHeight(vec3 offset, float radiusSquared) {
  float sineSquared = radiusSquared / max(dot(offset, offset), TINY);
  return sineSquared < 0.998 ? sineSquared / (1.0 + sqrt(1.0 - sineSquared)) : 0.0;
}

// Where a uniformly picked direction in that cone meets the sphere, from its centre, in radii.
vec3 sampleVisibleSphere(vec2 u, vec3 offset, float radius, float capHeight) {
  vec3 inCone = sampleCap(u, capHeight);
  // By the law of sines, since subtracting distances loses all precision on a far sphere.
  float sineInCone = length(inCone.xy);
  float sineAtSurface = min(sineInCone * length(offset) / radius, 1.0);
  float cosineAtSurface = sqrt(1.0 - sineAtSurface * sineAtSurface);
  vec2 around = inCone.xy / max(sineInCone, TINY);
  return frameAround(normalize(offset)) * vec3(
    around * (sineAtSurface * inCone.z - cosineAtSurface * sineInCone),
    -(cosineAtSurface * inCone.z + sineAtSurface * sineInCone));
}

// three's falloff. `cone` holds the outer and inner cosines of a spot, and `range` is 0 for no limit.
float punctualFalloff(float distance, float cosine, vec2 cone, float decay, float range) {
  float window = range > 0.0 ? square(clamp(1.0 - square(square(distance / range)), 0.0, 1.0)) : 1.0;
  float edge = clamp((cosine - cone.x) / max(cone.y - cone.x, 1e-7), 0.0, 1.0);
  return window * edge * edge * (3.0 - 2.0 * edge) / pow(max(distance, 1e-15), decay);
}
