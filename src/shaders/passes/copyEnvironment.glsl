#include "../math/equirect.glsl"

// Resamples an environment of any kind into an equirectangular map of half floats.

#ifdef FROM_CUBE
uniform samplerCube source;
// three mirrors cube maps that come from images.
uniform float mirror;
#else
uniform sampler2D source;
#endif
uniform vec2 size;
uniform int taps;
uniform float scale;

out vec4 texel;

void main() {
  vec3 sum = vec3(0.0);
  for (int y = 0; y < taps; y++) {
    for (int x = 0; x < taps; x++) {
      vec2 uv = (floor(gl_FragCoord.xy) + (vec2(x, y) + 0.5) / float(taps)) / size;
#ifdef FROM_CUBE
      vec3 radiance = textureLod(source, directionFromEquirect(uv) * vec3(mirror, 1.0, 1.0), 0.0).rgb;
#else
      vec3 radiance = textureLod(source, uv, 0.0).rgb;
#endif
      if (allFinite(vec4(radiance, 0.0))) sum += clamp(radiance * scale, 0.0, LARGEST_HALF);
    }
  }
  texel = vec4(sum / float(taps * taps), 1.0);
}
