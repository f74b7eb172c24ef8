#include "../math/vectors.glsl"

// Copies a texture into its rectangle of an atlas. The source's own wrapping fills the border around the rectangle.

uniform sampler2D source;
uniform vec4 rectangle;
// Samples along each side of a texel, for a source that is being shrunk.
uniform int taps;
// three leaves video in sRGB for its shaders to decode.
uniform bool decodes;

out vec4 texel;

void main() {
  texel = vec4(0.0);
  for (int y = 0; y < taps; y++) {
    for (int x = 0; x < taps; x++) {
      vec2 at = floor(gl_FragCoord.xy) + (vec2(x, y) + 0.5) / float(taps);
      texel += textureLod(source, (at - rectangle.xy) / rectangle.zw, 0.0);
    }
  }
  texel = allFinite(texel) ? clamp(texel / float(taps * taps), 0.0, LARGEST_HALF) : vec4(0.0);
  if (decodes) texel.rgb = mix(texel.rgb / 12.92, pow((texel.rgb + 0.055) / 1.055, vec3(2.4)), greaterThan(texel.rgb, vec3(0.04045)));
}
