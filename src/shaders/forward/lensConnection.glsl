#include "../integrator/camera.glsl"

uniform ivec2 pictureSize;

// Finds the pixel that shows `position` from a point of the lens, and the way to there. Returns one over the area of that pixel
// across the line of sight, or 0 if it is out of view.
float findPixel(vec3 position, vec2 lensU, out uint number, out vec3 toCamera, out float distance) {
  mat3 origins = originFromPixel, directions = directionFromPixel;
#ifdef HAS_LENS
  passThroughLens(sampleLens(lensU), origins[2], directions[2]);
#endif
  vec3 back = cross(safeNormalize(origins[0] + directions[0]), safeNormalize(origins[1] + directions[1]));
  float depth = dot(position - origins[2], back) / dot(directions[2], back);
  mat3 onPlane = origins + depth * directions;
  vec3 offset = position - onPlane[2];
  vec2 sidesSquared = max(vec2(lengthSquared(onPlane[0]), lengthSquared(onPlane[1])), TINY);
  vec2 pixel = vec2(dot(offset, onPlane[0]), dot(offset, onPlane[1])) / sidesSquared;
  vec3 step = directions * vec3(pixel, 1.0);
  float stretch = length(step);
  toCamera = -step / stretch;
  distance = depth * stretch;
  bool inView = depth > 0.0 && depth < viewDepth && all(greaterThanEqual(pixel, vec2(0.0))) && all(lessThan(pixel, vec2(pictureSize)));
  number = inView ? uint(int(pixel.y) * pictureSize.x + int(pixel.x)) : 0u;
  return inView ? stretch * inversesqrt(sidesSquared.x) * inversesqrt(sidesSquared.y) : 0.0;
}
