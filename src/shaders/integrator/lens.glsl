#include "../sampling/warps.glsl"

#ifdef HAS_LENS
// A thin lens. Rays that leave any point of it for one pixel meet on the plane of focus.

// Its radius along the camera's right and up.
uniform vec3 lensX;
uniform vec3 lensY;
// The view depths of the near plane and of the plane of focus.
uniform vec2 lensDepths;
// 0 for a round opening.
uniform float lensBlades;

// A point that is uniform over the opening, from its centre. A polygon has the area of the circle, and a corner at the top.
vec3 sampleLens(vec2 u) {
  vec2 rim = onCircle(u.y);
  if (lensBlades > 0.0) {
    float blade = floor(u.y * lensBlades);
    float angle = TWO_PI / lensBlades;
    rim = mix(onCircle(blade / lensBlades), onCircle((blade + 1.0) / lensBlades), u.y * lensBlades - blade) * sqrt(angle / sin(angle));
  }
  return sqrt(u.x) * (rim.y * lensX - rim.x * lensY);
}

// Moves a pinhole ray, whose `direction` is one unit of view depth long, to a point of the lens.
// So from there a point at view depth z shows where a pinhole shows it moved by `offset * (z / lensDepths.y - 1)`.
void passThroughLens(vec3 offset, inout vec3 origin, inout vec3 direction) {
  origin += offset * (1.0 - lensDepths.x / lensDepths.y);
  direction -= offset / lensDepths.y;
}
#endif
