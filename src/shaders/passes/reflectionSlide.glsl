#include "./motionFrame.glsl"

// As the view turns, a reflection slides over a curved surface, to where the normal sends the same light to the new view.

// For each channel, from 0 to 1, whether its detail is that of a reflection. Where the base is bright, shadows make more of it, and those stay put.
vec3 reflectedShare(uvec4 guide) {
  float gloss = guideGloss(guide);
  // Behind a mirror the normal is another surface's.
  if (gloss < LEAST_SHARP_GLOSS || gloss == 1.0) return vec3(0.0);
  return gloss > 0.5 ? vec3(1.0) : 1.0 - smoothstep(0.12, 0.25, guideAlbedo(guide));
}

// In pixels, from where the surface was to where its reflection was. z is how far that can be trusted, which is not at all on a flat or patterned surface.
vec3 reflectionSlide(ivec2 pixel, uvec4 guide, vec3 direction, vec3 pastDirection) {
  ivec2 size = textureSize(guides, 0);
  // Wide, since one ray a pixel gives noisy normals.
  int span = max(size.y / 32, 2);
  vec3 normal = vec3(0.0);
  mat2x3 bends = mat2x3(0.0);
  float doubt = 0.0;
  for (int i = 0; i < 4; i++) {
    ivec2 side = (i < 2 ? ivec2(1, 0) : ivec2(0, 1)) * (2 * (i & 1) - 1);
    uvec4 other = texelFetch(guides, clamp(pixel + span * side, ivec2(0), size - 1), 0);
    doubt = max(doubt, max(guideDepthGap(guide, other, float(span)), largest(abs(guideAlbedo(other) / guideAlbedo(guide) - 1.0)) / 0.1));
    bends += outerProduct(guideNormal(other), vec2(side) / float(2 * span));
    normal += guideNormal(other);
  }
  normal = safeNormalize(normal);
  vec3 tilt = safeNormalize(reflect(direction, normal) - pastDirection) - normal;
  // Least squares, damped so that the slide stays within the span.
  vec2 slide = inverse(transpose(bends) * bends + mat2(dot(tilt, tilt) / float(span * span) + 1e-9)) * (tilt * bends);
  return doubt < 1.0 ? vec3(slide, max(1.0 - distance(bends * slide, tilt) / max(length(tilt), 1e-9), 0.0)) : vec3(0.0);
}
