#include "../math/equirect.glsl"
#include "./halves.glsl"

// With ENCODES it draws for the canvas, and three supplies `toneMapping` and `linearToOutputTexel`. Without, it gives linear light.

// Not premultiplied. It multiplies the map, if there is one.
uniform vec4 backdrop;
// Whether the map is a panorama, and not a flat image.
uniform bool backdropWraps;
uniform sampler2D backdropMap;
// Takes a place on the screen to texture coordinates, or to a direction in the panorama.
uniform mat3 backdropFromPlace;
uniform bool backdropIsLight;
uniform bool toneMaps;
// The offset and scale of this picture within the whole frame.
uniform vec4 tile;
// Above 0, the picture is each pixel's share of this many samples.
uniform float mostSamples;
// Above 0, the picture holds distances, and this one is shown as middle grey.
uniform float depthScale;

in vec2 place;
out vec4 color;

#ifdef ENCODES
vec3 encode(vec3 value, bool isLight) {
#ifdef TONE_MAPPING
  if (isLight) value = toneMapping(value);
#endif
  return min(linearToOutputTexel(vec4(value, 1.0)).rgb, 1.0);
}

// A shadow's faint tail reaches far, and cut off by the canvas it would outline that on the page.
float fadeAtFrame(float coverage) {
  const float MARGIN = 0.15;
  vec2 inFrame = tile.xy + tile.zw * place;
  vec2 fades = smoothstep(0.0, MARGIN, min(inFrame, 1.0 - inFrame));
  return mix(fades.x * fades.y, 1.0, smoothstep(0.4, 0.9, coverage));
}
#endif

void main() {
  ivec2 size = textureSize(firstHalf, 0), pixel = clamp(ivec2(place * vec2(size)), ivec2(0), size - 1);
  color = mostSamples > 0.0 ? vec4(vec3(samplesAt(pixel) / mostSamples), 1.0) : estimateAt(pixel);
  color.a = clamp(color.a, 0.0, 1.0);
  vec3 behind = backdrop.rgb;
#ifdef MAPPED_BACKDROP
  vec3 inMap = backdropFromPlace * vec3(place, 1.0);
  behind *= textureLod(backdropMap, backdropWraps ? equirectFromDirection(inMap) : inMap.xy, 0.0).rgb;
#endif
#ifdef ENCODES
  if (depthScale > 0.0) color.rgb = vec3(color.a / (1.0 + pow(max(color.r / max(color.a, 1e-6) / depthScale, 1e-6), 6.0)));
#ifdef CATCHES_SHADOWS
  // A page blends in sRGB, which would make a shadow darker than the light that it takes away.
  float shadow = 1.0 - linearToOutputTexel(vec4(1.0 - color.a)).r;
  color.a = mix(shadow, color.a, min(16.0 * largest(color.rgb), 1.0));
  color *= fadeAtFrame(color.a);
#endif
  // A highlight on clear glass has more light than coverage, which a canvas cannot hold.
  float brightest = largest(color.rgb);
#ifdef TONE_MAPPING
  brightest *= toneMappingExposure;
#endif
  if (toneMaps) color.a = max(color.a, min(brightest, 1.0));
  color.rgb = encode(max(color.rgb, 0.0) / max(color.a, 1e-6), toneMaps) * color.a;
  behind = encode(behind, backdropIsLight);
#endif
  color += vec4(behind, 1.0) * backdrop.a * (1.0 - color.a);
}
