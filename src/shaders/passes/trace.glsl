#include "../integrator/rays.glsl"
#include "../integrator/scatter.glsl"
#include "./runningMean.glsl"

uniform uint firstSample;
uniform uint outputKind;

#ifdef HAS_INSPECTION
// What the views other than light show for a camera ray.
vec4 inspect(bool hit) {
  if (outputKind == OUTPUT_COST) {
    float heat = traversalSteps / 64.0;
    return vec4(clamp(3.0 * heat - vec3(0.0, 1.0, 2.0), 0.0, 1.0), 1.0);
  }
  vec3 value = outputKind == OUTPUT_NORMALS ? 0.5 * shadingNormal + 0.5 : outputKind == OUTPUT_ALBEDO ? materialColor : vec3(rayReach);
  return hit ? vec4(value, 1.0) : vec4(0.0);
}
#endif

void main() {
#ifdef HAS_COUNTERS
  uint wanted = 1u;
#else
  uint wanted = startMean();
#endif
  pathStream = pixelStream();
  clearShadowRay();

  // A pixel is covered until a path reaches the backdrop.
  const vec4 UNLIT = vec4(0.0, 0.0, 0.0, 1.0);
  vec4 radiance = UNLIT;
  uint started = 0u;
  bool goesOn = false;
  // Each pixel starts its next path as soon as one ends, so that short paths do not wait for their neighbours' long ones.
  do {
#ifdef HAS_SPLITTING
    goesOn = goesOn || headForFork();
    if (!goesOn) startUnforked();
#endif
    if (!goesOn) {
      startPath(firstSample + started++);
      // The last turn is only for the last shadow ray.
      if (started > wanted) rayReach = -1.0;
    }

    uint hit, placement;
    vec3 point;
#ifdef HAS_INSPECTION
    traversalSteps = 0.0;
#endif
    radiance += traceRays(hit, placement, point);
#ifdef HAS_SPLITTING
    countTurn(radiance.rgb, goesOn);
#endif
#ifdef HAS_COUNTERS
    mean = traversalCounts;
#else
    if (!goesOn && started > 1u) {
#ifdef HAS_FORWARD
      radiance.rgb += splattedLight();
#endif
      // Bad values are prevented where they could arise; this keeps any that slip by out of the picture.
      if (allFinite(radiance)) addToMean(radiance, started - 1u);
      radiance = UNLIT;
    }
#endif
    if (started > wanted) break;

    // Loaded even for a miss, so that nothing of the last surface has to be kept through the traversal.
#ifdef HAS_SPLITTING
    bool atFork = hit == NOTHING && branchesLeft > 0u;
    loadSurface(atFork ? forkHit : hit, atFork ? forkPlacement : placement, atFork ? forkPoint : point);
    loadShading(atFork ? forkDirection : rayDirection);
    worth = vec2(0.0);
#else
    loadSurface(hit, placement, point);
    loadShading(rayDirection);
#endif
    bool reflected;
#ifdef HAS_FOG
    if (outputKind == OUTPUT_LIGHT && crossFog()) hit = ~NOTHING;
#endif
    radiance += gatherEmission(hit != NOTHING, reflected);
#ifdef HAS_INSPECTION
    if (outputKind != OUTPUT_LIGHT) {
      radiance = inspect(hit != NOTHING);
      reflected = false;
      shadowReach = 0.0;
    }
#endif
#ifdef HAS_FOG
    if (stoppingFog != 0u) {
      goesOn = mayScatterInFog() && survives(turnInFog());
      continue;
    }
#endif
#ifdef HAS_SPLITTING
    // A catcher's shadow ray must be traced first.
    atFork = atFork && shadowReach <= 0.0;
    if (atFork) {
      returnToFork();
      hit = forkHit;
    }
    if (hit != NOTHING && mayScatter()) lookUpSurface(radiance.rgb);
    if (!atFork) considerFork(hit, placement, point);
#endif
    goesOn = reflected || hit != NOTHING && mayScatter() && scatter(radiance);
  } while (true);
#ifdef HAS_SPLITTING
  if (isLearning) mean = learningRecord(mean.rgb);
#endif
}
