#include "./motionFrame.glsl"

// The square of a step between neighbours, about as displayed, from which resampling costs in full.
const float STRONG_EDGE = 0.07;

// A sharp cubic (Keys 1981) by five bilinear taps, since bilinear alone would blur the picture a little more in each frame.
// `blur` is 1 halfway between pixels across a strong edge, and 0 on a pixel, along an edge or where there is none.
vec4 resample(sampler2D picture, vec2 at, out float blur) {
  vec2 size = vec2(textureSize(picture, 0)), centre = floor(at - 0.5) + 0.5, t = at - centre;
  const float A = -0.82;
  vec2 before = A * t * (1.0 - t) * (1.0 - t), after = A * t * t * (1.0 - t), middle = 1.0 - before - after;
  vec2 next = t * (t * (2.0 * A + 3.0 - (A + 2.0) * t) - A);
  vec2 low = (centre - 1.0) / size, high = (centre + 2.0) / size, within = (centre + next / middle) / size;
  vec4 sum = middle.x * middle.y * textureLod(picture, within, 0.0)
    + middle.y * (before.x * textureLod(picture, vec2(low.x, within.y), 0.0) + after.x * textureLod(picture, vec2(high.x, within.y), 0.0))
    + middle.x * (before.y * textureLod(picture, vec2(within.x, low.y), 0.0) + after.y * textureLod(picture, vec2(within.x, high.y), 0.0));
  // The four nearest bound it, so that a highlight does not ring.
  vec4 least = vec4(HUGE), most = vec4(0.0);
  mat2x4 slopes = mat2x4(0.0);
  for (int i = 0; i < 4; i++) {
    vec4 near = textureLod(picture, (centre + vec2(i & 1, i >> 1)) / size, 0.0);
    least = min(least, near);
    most = max(most, near);
    slopes += outerProduct(sqrt(compress(near)), vec2(i & 1, i >> 1) - 0.5);
  }
  vec2 across = vec2(dot(slopes[0], slopes[0]), dot(slopes[1], slopes[1]));
  blur = 4.0 * dot(t * (1.0 - t), across) / (across.x + across.y + STRONG_EDGE);
  vec4 color = clamp(sum / (middle.x + middle.y - middle.x * middle.y), least, most);
  // A strong edge is a step, which even a cubic softens, and most of all halfway between pixels.
  vec4 steeper = mix(least, most, smoothstep(0.0, 1.0, (color - least) / (most - least + 1e-4)));
  return mix(color, steeper, 2.0 * dot(t, 1.0 - t) * (most - least) / (most + 1e-4));
}
