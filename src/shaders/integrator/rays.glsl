#include "./backdrop.glsl"
#include "./catcher.glsl"
#include "./emission.glsl"
#include "./fogLight.glsl"
#include "./strategies.glsl"

#ifdef HAS_LIGHT_PATHS
const int FIRST_RAY = PATH_RAY;
#else
const int FIRST_RAY = CAMERA_RAY;
#endif

// Traces the path's ray, then the shadow ray, through one copy of the traversal. Returns what the shadow ray adds to the pixel.
vec4 traceRays(out uint hit, out uint placement, out vec3 point) {
  hit = NOTHING;
  placement = 0u;
  point = vec3(0.0);
  vec4 light = vec4(0.0);
#ifdef HAS_FOG
  vec4 earlier = light;
  if (shadowReach <= 0.0) takeFogShadow();
#endif
  int rays = shadowReach > 0.0 ? two : 1;
  int ray = 0;
#ifdef HAS_STRATEGIES
  if (lightSamplesTaken > 0u) ray = 1;
#endif
  do {
    bool shadow = ray > 0;
    float reach = shadow ? shadowReach : rayReach;
    uvec2 salt = raySalt(pathStream, pathReversedIndex, pathScatterings, shadow);
    uint foundPlacement;
    vec3 foundPoint;
    uint found = traverse(shadow ? shadowOrigin : rayOrigin, shadow ? shadowDirection : rayDirection, reach,
      shadow ? shadowPurpose : pathScatterings == 0 ? FIRST_RAY : PATH_RAY, salt, foundPlacement, foundPoint);
    if (shadow) {
      if (found == NOTHING) light.rgb = shadowRadiance;
#ifdef HAS_WINDOWS
      light.rgb *= windowTint;
#endif
#ifdef HAS_CATCHER
      if (shadowPurpose == CATCHER_SHADOW_RAY) light = seeBackground(light.rgb, catcherBackground) * vec4(vec3(scatterings.x == 0), 1.0);
#endif
#ifdef HAS_FOG
      earlier += light;
      light = vec4(0.0);
      if (takeFogShadow()) ray--;
#endif
    } else {
      hit = found;
      placement = foundPlacement;
      point = foundPoint;
      rayReach = reach;
    }
  } while (++ray < rays);
  shadowReach = 0.0;
#ifdef HAS_FOG
  light = earlier;
#endif
#ifdef HAS_STRATEGIES
  keepHit(hit, placement, point);
#endif
  return light;
}

// The light that reaches the camera from along the ray just traced and from its end, and what that adds to the pixel's coverage.
// Sets `reflected` if the path goes on from a shadow catcher.
vec4 gatherEmission(bool hit, out bool reflected) {
  reflected = false;
#ifdef HAS_STRATEGIES
  if (lightSamplesTaken > 0u) return vec4(0.0);
#endif
  bool fromCamera = pathScatterings == 0;
  vec4 found = vec4(pathThroughput * pathColor() * areaLightsAlong(rayOrigin, rayDirection, rayReach, fromCamera, rayPdf, rayLightNormal, absorptionIn(pathMedia)), 0.0);
  // An area light blocks no light, but it does hide a backdrop, which is none.
  bool showsLight = largest(found.rgb) > 0.0;
#ifdef HAS_ABSORPTION
  // A ray that escapes a solid came through a hole in the mesh.
  if (hit) pathThroughput *= exp(-absorptionIn(pathMedia) * rayReach);
#endif
  bool showsBackdrop = !hit && (fromCamera || leadsToBackdrop(pathCrossedLast, rayDirection));
  vec3 direction = rayDirection;
#ifdef HAS_CATCHER
  if (!hit && fromCamera) direction = viewDirection;
#endif
  vec3 emission = pathColor() * emissionAtEnd(hit, rayOrigin, direction, rayReach, fromCamera, rayPdf, rayLightNormal);

  if (showsBackdrop) {
    bool caught = false;
#ifdef HAS_CATCHER
    caught = !showsLight && meetCatcher(emission, reflected);
#ifdef HAS_FOG
    if (caught && !reflected) shadowRadiance *= fogTransmittance(sceneFogs, IN_AIR, shadowOrigin, shadowDirection, shadowReach);
#endif
#endif
    if (!caught && (!showsLight || backgroundIntensity >= 0.0)) found += seeBackground(pathThroughput, emission);
  } else if (pathIsSharp || pathSeesThrough || !hit || !hasFlag(shadingFlags, FLAG_UNLIT)) {
    found.rgb += pathThroughput * emission;
  }
  return vec4(pathScatterings >= scatterings.x ? found.rgb : vec3(0.0), found.a);
}
