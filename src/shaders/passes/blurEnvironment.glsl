#include "../math/equirect.glsl"

// A Gaussian blur by angle, of a map that is already coarse enough for a few hundred taps to cover it.

uniform sampler2D source;
uniform vec2 size;
uniform float sigma;
uniform int taps;

out vec4 texel;

void main() {
  mat3 frame = frameAround(directionFromEquirect(gl_FragCoord.xy / size));
  float reach = min(3.0 * sigma, PI);
  texel = vec4(0.0);
  for (int i = 0; i < taps; i++) {
    // A sunflower spiral covers the disk evenly.
    float angle = reach * sqrt((float(i) + 0.5) / float(taps));
    float turn = TWO_PI * fract(0.61803399 * float(i));
    vec3 direction = frame * vec3(sin(angle) * vec2(cos(turn), sin(turn)), cos(angle));
    float weight = exp(-0.5 * square(angle / sigma)) * sin(angle) / angle;
    texel += weight * vec4(textureLod(source, equirectFromDirection(direction), 0.0).rgb, 1.0);
  }
  texel /= texel.a;
}
