#include "../sampling/warps.glsl"

// Exact shapes in their own space, as objects/ExactGeometry.ts describes them.

// A side and its cap overlap, so that nothing slips through the rim. Each has its own matrix, whose rounding grows away from the origin.
const float RIM = 1.0 + 256.0 * ROUNDING;

// The sphere, tube and cone are all x^2 + z^2 = k.x + k.y y + k.z y^2.
vec3 quadricCoefficients(uint kind) {
  return kind == KIND_SPHERE ? vec3(1.0, 0.0, -1.0) : kind == KIND_TUBE ? vec3(1.0, 0.0, 0.0) : vec3(0.25, -0.5, 0.25);
}

// The nearest t above zero on a side that is wanted, or a negative number.
float intersectQuadric(uint kind, vec3 origin, vec3 direction, bool wantFront, bool wantBack, out vec3 point) {
  vec3 k = quadricCoefficients(kind);
  // Solving from the nearest approach keeps the coefficients small, however far away the ray began.
  float approach = -dot(origin, direction) / dot(direction, direction);
  vec3 p = origin + approach * direction;
  float a = dot(direction.xz, direction.xz) - k.z * direction.y * direction.y;
  float halfB = dot(p.xz, direction.xz) - (0.5 * k.y + k.z * p.y) * direction.y;
  float c = dot(p.xz, p.xz) - (k.x + (k.y + k.z * p.y) * p.y);
  float discriminant = halfB * halfB - a * c;
  float root = safeSqrt(discriminant);
  float q = halfB < 0.0 ? root - halfB : -root - halfB;
  vec2 steps = vec2(q / (a == 0.0 ? TINY : a), c / (q == 0.0 ? TINY : q));
  // The step that enters the surface comes first.
  steps = halfB < 0.0 ? steps.yx : steps;

  vec2 t = approach + steps;
  vec2 heights = abs(p.y + steps * direction.y);
  bool enters = wantFront && t.x > 0.0 && heights.x <= RIM;
  bool leaves = wantBack && t.y > 0.0 && heights.y <= RIM;
  bool takeEntry = enters && !(leaves && t.y < t.x);
  point = p + (takeEntry ? steps.x : steps.y) * direction;
  // A line steeper than the cone always meets it, though at the tip rounding may say otherwise.
  return (discriminant > 0.0 || a < 0.0) && (enters || leaves) ? (takeEntry ? t.x : t.y) : -1.0;
}

// The t at which a ray meets z = 0 on a side that is wanted, or a negative number.
float intersectPlane(vec3 origin, vec3 direction, bool wantFront, bool wantBack, out vec3 point) {
  bool meets = abs(direction.z) > TINY && (direction.z < 0.0 ? wantFront : wantBack);
  float t = meets ? -origin.z / direction.z : -1.0;
  point = vec3(origin.xy + t * direction.xy, 0.0);
  return t;
}

// Moves a point that rounding has displaced back onto the shape, and returns the unit normal there.
vec3 settleOnShape(uint kind, inout vec3 point) {
  if (kind >= KIND_DISK) return vec3(0.0, 0.0, 1.0);
  if (kind == KIND_SPHERE) return point = normalize(point);
  vec3 outward = normalize(vec3(point.x + 1e-18, 0.0, point.z));
  point.xz = outward.xz * (kind == KIND_TUBE ? 1.0 : 0.5 - 0.5 * point.y);
  return kind == KIND_TUBE ? outward : vec3(2.0 * outward.x, 1.0, 2.0 * outward.z) * inversesqrt(5.0);
}

float shapeArea(uint kind) {
  return kind == KIND_DISK ? PI : kind == KIND_CONE ? PI * sqrt(5.0) : 4.0 * PI;
}

// A point that is uniform by area.
vec3 sampleShape(uint kind, vec2 u) {
  vec2 around = onCircle(u.y);
  if (kind == KIND_DISK) return vec3(sqrt(u.x) * around, 0.0);
  float y = 1.0 - 2.0 * (kind == KIND_CONE ? sqrt(u.x) : u.x);
  around *= safeSqrt(dot(quadricCoefficients(kind), vec3(1.0, y, y * y)));
  return vec3(around.x, y, around.y);
}

// The texture coordinates that three's own geometries have.
vec2 shapeUv(uint kind, vec3 p) {
  if (kind >= KIND_DISK) return 0.5 * p.xy + 0.5;
  bool sphere = kind == KIND_SPHERE;
  float turn = atan(sphere ? p.z : p.x, (sphere ? -p.x : p.z) + TINY);
  return vec2(fract(turn / TWO_PI), sphere ? atan(p.y, length(p.xz)) * INV_PI + 0.5 : 0.5 * p.y + 0.5);
}

// The direction in which u grows.
vec3 shapeTangent(uint kind, vec3 p) {
  return kind >= KIND_DISK ? vec3(1.0, 0.0, 0.0) : vec3(p.z, 0.0, -p.x);
}

// The world normal of a shape with these axes. Its length is how much the axes stretch area there.
vec3 stretchedNormal(mat3 axes, vec3 normal) {
  mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  return cofactors * normal * sign(dot(safeNormalize(axes[0]), cofactors[0]));
}
