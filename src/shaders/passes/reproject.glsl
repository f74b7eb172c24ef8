#include "./motionFrame.glsl"
#include "./reflectionSlide.glsl"
#include "./resample.glsl"
#include "./restoreAlbedo.glsl"

// Joins this frame to the picture of an earlier camera, wherever that shows the same surface in the same light.

uniform sampler2D pastColors;
uniform sampler2D pastFacts;
uniform sampler2D pastAlbedos;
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
// If not, only the camera has moved, and light that does not depend on the view is as it was.
uniform bool sceneChanged;

layout(location = 0) out vec4 color;
// The distance of the nearest surface about the pixel; the weight; the mean angle by which the view has turned since its samples;
// and the share of the pixels about it that lie on the nearest surface.
layout(location = 1) out vec4 facts;
// The one that `color` shows, and its openness.
layout(location = 2) out vec4 albedo;

const float FAR = 6e4;
// The light in a mirror is worth one sample once the view has turned by this many radians.
const float MIRROR_TURN = 0.18;
// Even the roughest cloth changes with the view.
const float LEAST_GLOSS = 0.01;
// In pixels.
const float BORROWING = 2.0;
// One over the squared change of colour at which a past that an outline has dragged along is worth one sample.
const float DRAG_DOUBT = 65.0;
// In pixels along the nearest surface. The outline of a round thing lies this much further back than its last whole pixel.
const float OUTLINE_DEPTH = 2.2;

// An outline brings along what was behind it. Returns the squared difference between that and what is behind it now, at `behind`.
float draggedChange(vec2 at, vec3 behind, vec2 outward) {
  vec4 size = vec2(textureSize(guides, 0)).xyxy, beside = vec4(at, gl_FragCoord.xy) + 1.3 * outward.xyxy / max(length(outward), 1e-3);
  if (beside != clamp(beside, vec4(0.5), size - 0.5)) return 0.0;
  vec4 projected = pastPixelFromPoint * vec4(behind, 1.0);
  vec4 change = compress(textureLod(pastColors, beside.xy / size.xy, 0.0)) - compress(texelFetch(denoised, ivec2(beside.zw / size.xy * vec2(textureSize(denoised, 0))), 0));
  return smoothstep(0.5, 1.5, distance(projected.xy / max(projected.w, TINY), at)) * dot(change, change);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy), size = textureSize(guides, 0);
  vec3 origin = originFromPixel * vec3(gl_FragCoord.xy, 1.0), direction = normalize(directionFromPixel * vec3(gl_FragCoord.xy, 1.0));
  uvec4 guide = texelFetch(guides, pixel, 0), front = guide, back = guide;

  // An outline's pixels move with what is in front, which keeps them smooth.
  vec4 darkest = vec4(HUGE), lightest = vec4(0.0);
  float alike = 1.0;
  vec2 outward = vec2(0.0);
  for (int i = 0; i < 9; i++) {
    uvec4 other = texelFetch(guides, aroundPixel(guides, pixel, i), 0);
    darkest = min(darkest, guideAlbedoAndOpenness(other));
    lightest = max(lightest, guideAlbedoAndOpenness(other));
    if (!guidesAreApart(guide, other, 1.5)) continue;
    alike -= 1.0 / 9.0;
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

  color = clamp(loadFrame(pixel, guide, darkest, lightest, isOutline), 0.0, FAR);
  color.a = min(color.a, 1.0);
  albedo = guideAlbedoAndOpenness(guide);
  facts = vec4(min(reach / distanceUnits.x, FAR), ownWeight * max(frameSupport, 0.05), 0.0, front == guide ? alike : 1.0 - alike);

  vec3 point = origin + reach * direction;
  vec4 projected = pastPixelFromPoint * vec4(point, 1.0);
  vec2 at = projected.xy / projected.w;
  if (pastShare == 0.0 || projected.w <= 0.0) return;
  vec3 pastRay = point - pastOriginFromPixel * vec3(at, 1.0);
  float expected = min(wideLength(pastRay) / distanceUnits.y, FAR);

  // Where the point was hidden or out of view, it borrows from just beside. An edge that is out of view has nothing like it to borrow.
  float spread = squaredContrast(darkest, lightest);
  int tries = sceneChanged || spread > LEAST_CONTRAST && at != clamp(at, vec2(0.0), vec2(size)) ? 1 : 5;
  vec4 known;
  float strayed = -1.0;
  for (int i = 0; i < tries && strayed < 0.0; i++) {
    vec2 beside = clamp(at + BORROWING * (i == 0 ? vec2(0.0) : vec2(i < 3 ? 2 * i - 3 : 0, i < 3 ? 0 : 2 * i - 7)), vec2(0.5), vec2(size) - 0.5);
    known = texelFetch(pastFacts, ivec2(beside), 0);
    float pixels = distance(beside, at);
    float gap = (expected - known.x) / (expected * (0.01 + min((3.0 + pixels) * slope, 0.2)));
    // A thin thing may have been missed by the past's one ray.
    bool isSame = gap <= 1.0 && (gap >= -1.0 || isOutline && !sceneChanged);
    if (isSame && pixels <= (tries > 1 ? 3.0 * BORROWING : 0.5)) {
      strayed = pixels;
      at = beside;
    }
  }
  if (strayed < 0.0) return;

  float gloss = guideGloss(front);
  // The camera has come round the edge of a sheet. Behind a mirror the normal is another surface's.
  if (gloss < 1.0 && !isOutline && frameSupport == 1.0 && dot(guideNormal(guide), pastRay) > 0.0 && dot(guideNormal(guide), direction) < 0.0) return;
  vec3 pastDirection = pastRay / wideLength(pastRay);
  float blur, ignored;
  vec4 past = resample(pastColors, at, blur), pastAlbedo = resample(pastAlbedos, at, ignored);
  vec3 followed = vec3(0.0);
  vec2 slide = sceneChanged || isOutline ? vec2(0.0) : reflectionSlide(pixel, guide, direction, pastDirection, followed);
  if (largest(followed) > 0.0) {
    past.rgb = mix(past.rgb, resample(pastColors, at + slide, ignored).rgb, followed);
    pastAlbedo.rgb = mix(pastAlbedo.rgb, resample(pastAlbedos, at + slide, ignored).rgb, followed);
  }

  float edgeDoubt = 0.01 + 0.1 * blur;
  if (front != guide) {
    vec3 behind = origin + (back.w == 0u ? FAR * distanceUnits.x : guideDepth(back)) * direction;
    edgeDoubt += DRAG_DOUBT * draggedChange(at, behind, outward);
  }
  float turn = known.z + (1.0 - 0.8 * largest(followed)) * distance(pastDirection, direction);
  // Each source of error adds to the past's variance, which is one over its weight. Those at edges count as far as this frame can do better.
  float doubt = 1.0 / known.y + (gloss + LEAST_GLOSS) * square(turn / MIRROR_TURN) + min(ownWeight, sqrt(ownWeight)) * edgeDoubt;
  // Each resampling blurs the past a little, so even a finished picture loses most of its weight in a few frames.
  float weight = min(1.0 / doubt, max(mostPastWeight, sceneChanged ? 0.0 : 0.25 * known.y));
  if (strayed > 0.5) weight = min(weight, 1.0 / strayed);
  // An outline that has moved over the scene would drag its past along.
  if (sceneChanged) weight *= exp(-square(square((facts.w - known.w) / 0.2)));

  // What lies outside this frame's colours by more than their noise is a shadow or a reflection that has moved on.
  vec4 margin = (sceneChanged ? 0.2 : 3.0) * frameNoise + 2e-4 + (1.0 - frameSupport);
  if (!sceneChanged) margin += (isOutline ? 1.0 : 0.5 * (1.0 - gloss)) * frameHigh / max(ownWeight, 1.0);
  // One sample often misses a small reflection, so one that was followed may be brighter.
  vec4 compressed = compress(past), allowed = clamp(compressed, frameLow - margin, frameHigh + margin + vec4(followed, 0.0));
  if (allowed != compressed) {
    vec4 excess = (compressed - allowed) / (frameNoise + 0.02);
    weight /= 1.0 + 4.0 * dot(excess, excess);
    pastAlbedo = mix(pastAlbedo, albedo, min(abs(expand(allowed) - past) / (abs(color - past) + 1e-9), 1.0));
    past = expand(allowed);
  }

  weight *= pastShare;
  float share = weight / (weight + facts.y);
  color = mix(color, past, share);
  albedo = mix(albedo, pastAlbedo, share);
  facts.yz = vec2(facts.y + weight, share * turn);
  restoreAlbedo(color, albedo, guideAlbedoAndOpenness(guide), spread, gloss, strayed > 0.5);
  color = clamp(color, 0.0, FAR);
}
