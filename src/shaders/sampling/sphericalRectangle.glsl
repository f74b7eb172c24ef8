#include "../math/vectors.glsl"

// After Urena et al. 2013, "An Area-Preserving Parametrization for Spherical Rectangles".
// The viewer is at the origin, and the rectangle runs from `low` to `high` in the plane z = 1.

// The signed solid angle of the strip from 0 to x: the difference of two arctangents, taken as one.
float stripSolidAngle(float x, float lowY, float highY) {
  vec2 real = sqrt(x * x + 1.0 + vec2(lowY * lowY, highY * highY));
  vec2 imaginary = x * vec2(lowY, highY);
  return atan(real.x * imaginary.y - real.y * imaginary.x, real.x * real.y + imaginary.x * imaginary.y);
}

// The rectangle's solid angle is y - x.
vec2 rectangleStrips(vec2 low, vec2 high) {
  return vec2(stripSolidAngle(low.x, low.y, high.y), stripSolidAngle(high.x, low.y, high.y));
}

// A point on the rectangle, uniform in solid angle.
vec2 sampleSphericalRectangle(vec2 u, vec2 low, vec2 high, vec2 strips) {
  vec2 ys = vec2(low.y, high.y);
  vec2 edgeSines = ys * inversesqrt(ys * ys + 1.0);
  float halfAngle = 0.5 * mix(strips.x, strips.y, u.x);
  float sinHalf = sin(halfAngle);
  float sinX = 2.0 * sinHalf * cos(halfAngle)
    * inversesqrt(max(square(edgeSines.y - edgeSines.x) + 4.0 * edgeSines.x * edgeSines.y * sinHalf * sinHalf, TINY));
  float x = clamp(sinX * inversesqrt(max(1.0 - sinX * sinX, TINY)), low.x, high.x);

  float reachSquared = x * x + 1.0;
  vec2 endSines = ys * inversesqrt(ys * ys + reachSquared);
  float sinY = mix(endSines.x, endSines.y, u.y);
  return vec2(x, clamp(sinY * sqrt(reachSquared / max(1.0 - sinY * sinY, 1e-15)), low.y, high.y));
}
