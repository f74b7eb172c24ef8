#include "./motionFrame.glsl"

// As the view turns, a reflection slides over a curved surface, to where the normal sends the same light to the new view.

// Returns the pixels from where the surface was to where its reflection was. `followed` says for each channel, from 0 to 1, whether to go by that.
vec2 reflectionSlide(ivec2 pixel, uvec4 guide, vec3 direction, vec3 pastDirection, out vec3 followed) {
  followed = vec3(0.0);
  float gloss = guideGloss(guide);
  // Behind a mirror the normal is another surface's.
  if (gloss < LEAST_SHARP_GLOSS || gloss == 1.0 || guideIsPatterned(guide)) return vec2(0.0);

  ivec2 size = textureSize(guides, 0);
  // Wide, since one ray a pixel gives noisy normals.
  int span = max(size.y / 32, 2);
  vec3 normal = vec3(0.0), base = guideAlbedo(guide);
  mat2x3 bends = mat2x3(0.0);
  float gap = 0.0;
  for (int i = 0; i < 4; i++) {
    ivec2 side = (i < 2 ? ivec2(1, 0) : ivec2(0, 1)) * (2 * (i & 1) - 1);
    uvec4 other = texelFetch(guides, clamp(pixel + span * side, ivec2(0), size - 1), 0);
    gap = max(gap, guideDepthGap(guide, other, float(span)));
    base = min(base, guideAlbedo(other));
    bends += outerProduct(guideNormal(other), vec2(side) / float(2 * span));
    normal += guideNormal(other);
  }
  normal = safeNormalize(normal);
  vec3 tilt = safeNormalize(reflect(direction, normal) - pastDirection) - normal;
  // Least squares, damped so that the slide stays within the span. On a flat surface no slide explains the tilt.
  vec2 slide = inverse(transpose(bends) * bends + mat2(dot(tilt, tilt) / float(span * span) + 1e-9)) * (tilt * bends);
  bool fits = gap < 1.0 && distance(bends * slide, tilt) < 0.7 * length(tilt);
  // Where a base other than metal is bright, shadows make more of the detail, and those stay put.
  if (fits) followed = gloss > 0.5 ? vec3(1.0) : 1.0 - smoothstep(0.2, 0.5, base);
  return slide;
}
