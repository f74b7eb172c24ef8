#include "../math/vectors.glsl"

// Columns that take an offset from the ray's origin to two distances across the ray and one, in units of t, along it.
mat3 rayFrameOf(vec3 direction) {
  float inverseLength = inversesqrt(dot(direction, direction));
  mat3 frame = frameAround(direction * inverseLength);
  frame[2] *= inverseLength;
  return frame;
}

// Watertight, after Woop et al. 2013: neighbours project a shared edge to the same numbers, and so agree on its side.
// Returns t, or a negative number, and the weights of `b` and `c`. `front` is the side with anticlockwise corners.
vec3 intersectTriangle(vec3 origin, mat3 rayFrame, vec3 a, vec3 b, vec3 c, out bool front) {
  a = (a - origin) * rayFrame;
  b = (b - origin) * rayFrame;
  c = (c - origin) * rayFrame;
  vec3 xs = vec3(a.x, b.x, c.x);
  vec3 ys = vec3(a.y, b.y, c.y);
  // The products are compared, not subtracted: a fused multiply-add would round the two neighbours differently.
  vec3 left = xs.zxy * ys.yzx;
  vec3 right = ys.zxy * xs.yzx;
  front = all(greaterThanEqual(left, right));
  bool inside = front != all(lessThanEqual(left, right));
  vec3 weights = abs(left - right);
  float inverseArea = 1.0 / max(weights.x + weights.y + weights.z, 1e-37);
  weights *= inverseArea;
  // On a long thin triangle, rounded weights land far along it from the ray. A step within its plane returns to the ray.
  vec3 point = mat3(a, b, c) * weights;
  float t = point.z + dot(cross(b - a, c - a).xy, point.xy) * (front ? -inverseArea : inverseArea);
  return vec3(inside ? clamp(t, min(a.z, min(b.z, c.z)), max(a.z, max(b.z, c.z))) : -1.0, weights.yz);
}

// x: the cosine at which a ray meets a triangle. y: how far rounding may have moved the t of that meeting.
vec2 incidenceOnTriangle(vec3 origin, vec3 direction, vec3 a, vec3 b, vec3 c) {
  vec3 normal = cross(b - a, c - a);
  float tPerLength = inversesqrt(dot(direction, direction));
  float cosine = abs(dot(normal, direction)) * tPerLength / max(wideLength(normal), 1e-37);
  float magnitude = largest(max(max(abs(a), abs(b)), max(abs(c), abs(origin))));
  return vec2(cosine, 6.0 * ROUNDING * magnitude * tPerLength / max(cosine, 0.02));
}
