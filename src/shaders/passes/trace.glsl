#include "../integrator/rays.glsl"
#include "../integrator/scatter.glsl"

// Adds samples to a running mean. Each is added by itself and in order, so the result does not depend on the size of a batch.

uniform sampler2D previous;
uniform uint previousCount;
uniform uint firstSample;
uniform uint sampleCount;
uniform uint outputKind;

out vec4 mean;

#ifdef HAS_INSPECTION
// What the views other than light show for a camera ray.
vec4 inspect(bool hit) {
  if (outputKind == OUTPUT_SAMPLES) return vec4(1.0);
  if (outputKind == OUTPUT_COST) {
    float heat = traversalSteps / 64.0;
    return vec4(clamp(3.0 * heat - vec3(0.0, 1.0, 2.0), 0.0, 1.0), 1.0);
  }
  vec3 value = outputKind == OUTPUT_NORMALS ? 0.5 * shadingNormal + 0.5 : outputKind == OUTPUT_ALBEDO ? materialColor : vec3(rayReach);
  return hit ? vec4(value, 1.0) : vec4(0.0);
}
#endif

void main() {
  mean = previousCount == 0u ? vec4(0.0) : texelFetch(previous, ivec2(gl_FragCoord.xy), 0);
  pathStream = pixelStream();
  shadowOrigin = shadowDirection = shadowRadiance = vec3(0.0);
  shadowReach = 0.0;
  shadowPurpose = SHADOW_RAY;
#ifdef HAS_CATCHER
  catcherBackground = vec3(0.0);
#endif

  // A pixel is covered until a path reaches the backdrop.
  const vec4 UNLIT = vec4(0.0, 0.0, 0.0, 1.0);
  vec4 radiance = UNLIT;
  uint started = 0u;
  bool goesOn = false;
  // Each pixel starts its next path as soon as one ends, so that short paths do not wait for their neighbours' long ones.
  do {
    if (!goesOn) {
      startPath(firstSample + started++);
      // The last turn is only for the last shadow ray.
      if (started > sampleCount) rayReach = -1.0;
    }

    uint hit, placement;
    vec3 point;
#ifdef HAS_INSPECTION
    traversalSteps = 0.0;
#endif
    radiance += traceRays(hit, placement, point);
    if (!goesOn && started > 1u) {
      // Bad values are prevented where they could arise; this keeps any that slip by out of the picture.
      if (allFinite(radiance)) mean += (radiance - mean) / float(previousCount + started - 1u);
      radiance = UNLIT;
    }
    if (started > sampleCount) break;

    // Loaded even for a miss, so that nothing of the last surface has to be kept through the traversal.
    loadSurface(hit, placement, point);
    loadShading(rayDirection);
    bool reflected;
    radiance += gatherEmission(hit != NOTHING, reflected);
#ifdef HAS_INSPECTION
    if (outputKind != OUTPUT_LIGHT) {
      radiance = inspect(hit != NOTHING);
      reflected = false;
      shadowReach = 0.0;
    }
#endif
    goesOn = reflected || hit != NOTHING && mayScatter() && scatter();
  } while (true);
}
