#include "./halves.glsl"

// three supplies `toneMapping` and `linearToOutputTexel`, as the renderer and the target call for.

// Not premultiplied.
uniform vec4 backdrop;
// Off gives linear light, for reading back.
uniform bool encodes;
uniform bool toneMaps;

in vec2 place;
out vec4 color;

void main() {
  color = estimateAt(insidePicture(ivec2(place * vec2(textureSize(firstHalf, 0)))));
  vec3 behind = backdrop.rgb;
  if (encodes) {
    vec3 light = max(color.rgb, 0.0) / max(color.a, 1e-6);
#ifdef TONE_MAPPING
    if (toneMaps) light = toneMapping(light);
#endif
    color.rgb = min(linearToOutputTexel(vec4(light, 1.0)).rgb, 1.0) * color.a;
    behind = linearToOutputTexel(backdrop).rgb;
  }
  color += vec4(behind, 1.0) * backdrop.a * (1.0 - color.a);
}
