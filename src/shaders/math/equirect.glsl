#include "./vectors.glsl"

// three's mapping: u turns from -X through -Z, +X and +Z; v rises from the bottom.
vec2 equirectFromDirection(vec3 d) {
  return vec2(atan(d.z, d.x + TINY) / TWO_PI, atan(d.y, length(d.xz)) * INV_PI) + 0.5;
}

vec3 directionFromEquirect(vec2 uv) {
  vec2 angles = (uv - 0.5) * vec2(TWO_PI, PI);
  return normalize(vec3(cos(angles.y) * cos(angles.x), sin(angles.y), cos(angles.y) * sin(angles.x)));
}

// Steradians for each unit of uv area.
float equirectStretch(vec3 d) {
  return TWO_PI * PI * max(length(d.xz), 1e-6);
}
