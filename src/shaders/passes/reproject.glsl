#include "./motionFrame.glsl"
#include "./reflectionSlide.glsl"

// Joins this frame to the picture of an earlier camera, wherever that shows the same surface in the same light.

uniform sampler2D pastColors;
uniform sampler2D pastFacts;
// As in integrator/camera.glsl.
uniform mat3 originFromPixel;
uniform mat3 directionFromPixel;
uniform mat3 pastOriginFromPixel;
uniform mat4 pastPixelFromPoint;
// Distances are kept as multiples of these, to fit in 16 bits.
uniform vec2 distanceUnits;
uniform vec4 catcherPlane;

// Weights count samples. The past settles at `mostPastWeight`, and only `pastShare` of it counts.
uniform float ownWeight;
uniform float mostPastWeight;
uniform float pastShare;
// Resampling blurs an edge, so there the past is worth about this at most.
uniform float mostEdgeWeight;
// If not, only the camera has moved, and light that does not depend on the view is as it was.
uniform bool sceneChanged;

layout(location = 0) out vec4 color;
// The distance of the nearest surface about the pixel; the weight; the mean angle by which the view has turned since its samples;
// and the share of the pixels about it that lie on the nearest surface.
layout(location = 1) out vec4 facts;

const float FAR = 6e4;
// A mirror's past is worth one sample once the view has turned by this many radians.
const float MIRROR_TURN = 0.04;
// In pixels.
const float BORROWING = 2.0;
// One over the squared change of colour at which a past that an outline has dragged along is worth one sample.
const float DRAG_DOUBT = 250.0;
// The square of a step between neighbours, about as displayed, from which resampling costs in full.
const float STRONG_EDGE = 0.07;
// In pixels along the nearest surface. The outline of a round thing lies this much further back than its last whole pixel.
const float OUTLINE_DEPTH = 2.2;

// A sharp cubic (Keys 1981) by five bilinear taps, since bilinear alone would blur the picture a little more in each frame.
// `blur` is 1 halfway between pixels across a strong edge, and 0 on a pixel, along an edge or where there is none.
vec4 pastColorAt(vec2 at, vec2 size, out float blur) {
  vec2 centre = floor(at - 0.5) + 0.5, t = at - centre;
  const float A = -0.82;
  vec2 before = A * t * (1.0 - t) * (1.0 - t), after = A * t * t * (1.0 - t), middle = 1.0 - before - after;
  vec2 next = t * (t * (2.0 * A + 3.0 - (A + 2.0) * t) - A);
  vec2 low = (centre - 1.0) / size, high = (centre + 2.0) / size, within = (centre + next / middle) / size;
  vec4 sum = middle.x * middle.y * textureLod(pastColors, within, 0.0)
    + middle.y * (before.x * textureLod(pastColors, vec2(low.x, within.y), 0.0) + after.x * textureLod(pastColors, vec2(high.x, within.y), 0.0))
    + middle.x * (before.y * textureLod(pastColors, vec2(within.x, low.y), 0.0) + after.y * textureLod(pastColors, vec2(within.x, high.y), 0.0));
  // The four nearest bound it, so that a highlight does not ring.
  vec4 least = vec4(FAR), most = vec4(0.0);
  mat2x4 slopes = mat2x4(0.0);
  for (int i = 0; i < 4; i++) {
    vec4 near = textureLod(pastColors, (centre + vec2(i & 1, i >> 1)) / size, 0.0);
    least = min(least, near);
    most = max(most, near);
    slopes += outerProduct(sqrt(compress(near)), vec2(i & 1, i >> 1) - 0.5);
  }
  vec2 across = vec2(dot(slopes[0], slopes[0]), dot(slopes[1], slopes[1]));
  blur = 4.0 * dot(t * (1.0 - t), across) / (across.x + across.y + STRONG_EDGE);
  vec4 color = clamp(sum / (middle.x + middle.y - middle.x * middle.y), least, most);
  // A strong edge is a step, which even a cubic softens, and most of all halfway between pixels.
  vec4 steeper = mix(least, most, smoothstep(0.0, 1.0, (color - least) / (most - least + 1e-4)));
  return mix(color, steeper, dot(t, 1.0 - t) * (most - least) / (most + 1e-4));
}

// An outline brings along what was behind it. Returns the squared difference between that and what is behind it now, at `behind`.
float draggedChange(vec2 at, vec3 behind, vec2 outward) {
  vec4 size = vec2(textureSize(guides, 0)).xyxy, beside = vec4(at, gl_FragCoord.xy) + 1.3 * outward.xyxy / max(length(outward), 1e-3);
  if (beside != clamp(beside, vec4(0.5), size - 0.5)) return 0.0;
  vec4 projected = pastPixelFromPoint * vec4(behind, 1.0);
  vec4 change = compress(textureLod(pastColors, beside.xy / size.xy, 0.0)) - compress(texelFetch(denoised, ivec2(beside.zw), 0));
  return smoothstep(0.5, 1.5, distance(projected.xy / max(projected.w, TINY), at)) * dot(change, change);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy), size = textureSize(guides, 0);
  vec3 origin = originFromPixel * vec3(gl_FragCoord.xy, 1.0), direction = normalize(directionFromPixel * vec3(gl_FragCoord.xy, 1.0));
  uvec4 guide = texelFetch(guides, pixel, 0), front = guide, back = guide;

  // An outline's pixels move with what is in front, which keeps them smooth.
  vec3 darkest = vec3(HUGE), lightest = vec3(0.0);
  float alike = 1.0, ownShare = 1.0;
  vec2 outward = vec2(0.0);
  for (int i = 0; i < 9; i++) {
    uvec4 other = texelFetch(guides, clamp(pixel + ivec2(i % 3, i / 3) - 1, ivec2(0), size - 1), 0);
    darkest = min(darkest, guideAlbedo(other));
    lightest = max(lightest, guideAlbedo(other));
    if (guideDepthGap(other, guide, 1.5) < 1.0 && guideDepthGap(guide, other, 1.5) < 1.0) continue;
    alike -= 1.0 / 9.0;
    ownShare -= i % 2 == 1 ? 0.12 : 0.03;
    // Distances order as their bits do, and a miss's 0 wraps round to the furthest.
    if (other.w - 1u < front.w - 1u) front = other;
    if (other.w - 1u > back.w - 1u) back = other;
    outward += (vec2(i % 3, i / 3) - 1.0) * (other.w - 1u > guide.w - 1u ? 1.0 : -1.0);
  }
  bool isOutline = alike < 1.0;
  float reach = guideDepth(front), slope = guideSlope(front);
  if (front != guide) reach *= 1.0 + OUTLINE_DEPTH * slope;
  if (reach == 0.0) {
    float height = dot(catcherPlane, vec4(origin, 1.0)), descent = -dot(direction, catcherPlane.xyz);
    reach = height > 0.0 && descent > 1e-4 ? height / descent : FAR * distanceUnits.x;
    slope = length(directionFromPixel[1]) / max(descent, 1e-4);
  }

  color = clamp(loadFrame(pixel, guide, darkest, lightest, ownShare), 0.0, FAR);
  facts = vec4(min(reach / distanceUnits.x, FAR), ownWeight * max(frameSupport, 0.05), 0.0, front == guide ? alike : 1.0 - alike);

  vec3 point = origin + reach * direction;
  vec4 projected = pastPixelFromPoint * vec4(point, 1.0);
  vec2 at = projected.xy / projected.w;
  if (pastShare == 0.0 || projected.w <= 0.0) return;
  vec3 pastRay = point - pastOriginFromPixel * vec3(at, 1.0);
  float expected = min(wideLength(pastRay) / distanceUnits.y, FAR);

  // Where the point was hidden or out of view, a plain surface borrows from just beside it.
  bool isEdge = any(greaterThan(lightest, 1.25 * darkest));
  int tries = sceneChanged || isEdge ? 1 : 5;
  vec4 known;
  float strayed = -1.0;
  for (int i = 0; i < tries && strayed < 0.0; i++) {
    vec2 beside = clamp(at + BORROWING * (i == 0 ? vec2(0.0) : vec2(i < 3 ? 2 * i - 3 : 0, i < 3 ? 0 : 2 * i - 7)), vec2(0.5), vec2(size) - 0.5);
    known = texelFetch(pastFacts, ivec2(beside), 0);
    float pixels = distance(beside, at);
    float gap = (expected - known.x) / (expected * (0.01 + min((3.0 + pixels) * slope, 0.2)));
    // A thin thing may have been missed by the past's one ray.
    bool isSame = gap <= 1.0 && (gap >= -1.0 || isOutline && !sceneChanged);
    if (isSame && pixels <= (tries > 1 ? 3.0 * BORROWING : 0.5) && (i == 0 || !isOutline)) {
      strayed = pixels;
      at = beside;
    }
  }
  if (strayed < 0.0) return;

  float gloss = guideGloss(front);
  // The camera has come round the edge of a sheet. Behind a mirror the normal is another surface's.
  if (gloss < 1.0 && !isOutline && frameSupport == 1.0 && dot(guideNormal(guide), pastRay) > 0.0 && dot(guideNormal(guide), direction) < 0.0) return;
  vec3 pastDirection = pastRay / wideLength(pastRay);
  float blur, slidBlur;
  vec4 past = pastColorAt(at, vec2(size), blur);
  vec3 followed = vec3(0.0);
  vec2 slide = sceneChanged || isOutline ? vec2(0.0) : reflectionSlide(pixel, guide, direction, pastDirection, followed);
  if (largest(followed) > 0.0) past.rgb = mix(past.rgb, pastColorAt(at + slide, vec2(size), slidBlur).rgb, followed);

  float turn = known.z + (1.0 - 0.8 * largest(followed)) * distance(pastDirection, direction);
  // Each source of error adds to the past's variance, which is one over its weight.
  float doubt = 1.0 / known.y + square(gloss * turn / MIRROR_TURN) + (0.05 + blur) / mostEdgeWeight;
  // A sketch is too coarse to tell, or to do better.
  if (front != guide && !isEnlarged) {
    vec3 behind = origin + (back.w == 0u ? FAR * distanceUnits.x : guideDepth(back)) * direction;
    doubt += DRAG_DOUBT * draggedChange(at, behind, outward);
  }
  // Each resampling blurs the past a little, so even a finished picture loses most of its weight in a few frames.
  float weight = min(1.0 / doubt, max(mostPastWeight, sceneChanged ? 0.0 : 0.25 * known.y));
  if (strayed > 0.5) weight = min(weight, 1.5 / strayed);
  // An outline that has moved over the scene would drag its past along.
  if (sceneChanged) weight *= exp(-square(square((facts.w - known.w) / 0.2)));

  // What lies outside this frame's colours by more than their noise is a shadow or a reflection that has moved on.
  // One sample often misses a small reflection, so one that was followed may be brighter.
  vec4 margin = (sceneChanged ? 0.2 : 1.0) * frameNoise + 0.004 + (1.0 - frameSupport);
  if (!sceneChanged) margin += isOutline ? vec4(1.0) : 0.5 * (1.0 - gloss) * frameHigh;
  vec4 compressed = compress(past), allowed = clamp(compressed, frameLow - margin, frameHigh + margin + vec4(followed, 0.0));
  if (allowed != compressed) {
    past = expand(allowed);
    vec4 excess = (compressed - allowed) / (frameNoise + 0.02);
    weight /= 1.0 + 4.0 * dot(excess, excess);
  }

  weight *= pastShare;
  float share = weight / (weight + facts.y);
  color = mix(color, past, share);
  facts.yz = vec2(facts.y + weight, share * turn);
}
