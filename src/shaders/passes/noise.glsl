#include "./halves.glsl"

// The root mean square of the displayed error in one tile.

uniform int tileSize;

out vec4 noise;

// A fixed stand-in for the display, so that a change of tone mapping does not restart a finished picture.
vec3 displayed(vec3 light) {
  light = max(light, 1e-4);
  return pow(light / (1.0 + light), vec3(1.0 / 2.2));
}

void main() {
  float sum = 0.0;
  for (int y = 0; y < tileSize; y++) {
    for (int x = 0; x < tileSize; x++) {
      ivec2 pixel = insidePicture(ivec2(gl_FragCoord.xy) * tileSize + ivec2(x, y));
      vec4 estimate = estimateAt(pixel), deviation = deviationAt(pixel);
      vec3 error = 0.5 * (displayed(estimate.rgb + deviation.rgb) - displayed(estimate.rgb - deviation.rgb));
      sum += max(dot(error, error), 3.0 * deviation.a * deviation.a);
    }
  }
  noise = vec4(sqrt(sum / 3.0) / float(tileSize));
}
