#include "../sampling/phase.glsl"
#include "./fog.glsl"
#include "./shares.glsl"

#ifdef HAS_FOG
// Every ray through fog samples a light from one point along it, whether or not the path scatters there. So thin fog is no noisier than thick.

// The centres and radii of the four brightest lamps, the axes and cosines of their beams, and their intensities.
uniform vec4 fogLamps[4];
uniform vec4 fogLampBeams[4];
uniform vec4 fogLampPowers;

// A second shadow ray, which waits for that of the surface.
vec3 fogShadowOrigin = vec3(0.0);
vec3 fogShadowDirection = vec3(0.0);
float fogShadowReach = 0.0;
vec3 fogShadowRadiance = vec3(0.0);
int fogShadowPurpose = SHADOW_RAY;

vec2 fogRandom(uint stream) {
  return sobolPair(pathReversedIndex, branchStream(pathStream + FOG_STREAMS + uint(2 * pathScatterings) + uint(pathMetCatcher)) + stream);
}

// The part of a span of the path's ray that lies in a lamp's beam.
vec2 withinBeam(vec2 span, vec3 apex, vec4 beam) {
  if (beam.w <= 0.0) return span;
  vec3 p = rayOrigin + span.x * rayDirection - apex;
  vec2 along = vec2(dot(beam.xyz, rayDirection), dot(beam.xyz, p));
  span = withinQuadric(span, square(beam.w) * vec3(1.0, dot(p, rayDirection), dot(p, p)) - along.xxy * along.xyy, along.x > 0.0);
  bool isAhead = dot(beam.xyz, rayOrigin + 0.5 * (span.x + span.y) * rayDirection - apex) > 0.0;
  return span.y > span.x && isAhead ? span : vec2(0.0);
}

// Picks a distance along the path's ray, either by transmittance or by the inverse square of the distance to a lamp, within its beam.
// Kulla and Fajardo 2012, "Importance Sampling Techniques for Path Tracing in Participating Media".
float sampleFogDistance(vec2 u, vec2 span, float opticalDepth, out float pdf) {
  // For each lamp: where the ray passes nearest and how far off, and where it enters and leaves the beam, from there.
  vec4 nearest, gaps, starts, ends;
  for (int i = 0; i < 4; i++) {
    vec3 offset = fogLamps[i].xyz - rayOrigin;
    nearest[i] = dot(offset, rayDirection);
    gaps[i] = sqrt(lengthSquared(offset - nearest[i] * rayDirection) + square(fogLamps[i].w) + 1e-10 * square(span.y)) + 1e-15;
    vec2 lit = withinBeam(span, fogLamps[i].xyz, fogLampBeams[i]) - nearest[i];
    starts[i] = lit.x;
    ends[i] = lit.y;
  }
  vec4 angles = atan(gaps * (ends - starts), gaps * gaps + starts * ends + TINY);
  // Below this a GPU's trigonometry is too coarse.
  vec4 powers = fogLampPowers * step(0.02, angles);
  vec4 weights = powers * angles / gaps;
  float total = dot(weights, vec4(1.0));
  float lampChance = total > 0.0 ? 0.6 : 0.0;

  float depth = max(opticalDepth, 0.01);
  float density = depth / (span.y - span.x);
  float stopped = 1.0 - exp(-depth);
  float t = span.x - log(1.0 - u.x * stopped) / density;
  vec4 pick = vec4(0.0);
  if (choose(u.y, lampChance)) {
    pick = step(u.y * total, weights.x + vec4(0.0, weights.y, weights.y + weights.z, HUGE));
    pick.yzw -= pick.xyz;
    float gap = dot(pick, gaps), start = dot(pick, starts), angle = u.x * dot(pick, angles);
    t = dot(pick, nearest) + start + (gap * gap + start * start) * sin(angle) / max(gap * cos(angle) - start * sin(angle), TINY);
  }
  t = clamp(t, span.x, span.y);
  vec4 past = t - nearest;
  // Rounding may leave the point just outside the beam that it was picked in.
  powers *= max(step(starts, past) * step(past, ends), pick);
  pdf = mix(density * exp(density * (span.x - t)) / stopped, dot(powers, 1.0 / (gaps * gaps + past * past)) / max(total, TINY), lampChance);
  return t;
}

// Aims the second shadow ray. `span` holds all the fog on the path's ray.
void aimFromFog(vec2 span, float opticalDepth) {
  float distancePdf, chance, lightPdf, reach;
  float t = sampleFogDistance(fogRandom(0u), span, opticalDepth, distancePdf);
  fogShadowOrigin = rayOrigin + t * rayDirection;
  vec2 u = fogRandom(1u);
  uint light = walkLightTree(fogShadowOrigin, vec3(0.0), ANY_RANK, u.x, chance);
  vec3 arriving = sampleLight(light, fogShadowOrigin, 8.0 * ROUNDING * largest(abs(fogShadowOrigin)), u, fogShadowDirection, reach, lightPdf);
  fogShadowPurpose = lightPdf == PUNCTUAL_PDF ? PUNCTUAL_SHADOW_RAY : SHADOW_RAY;

  vec3 scattered = vec3(0.0);
  float depth = 0.0;
  for (uint i = 0u; i < fogs.y; i++) {
    readFog(fogs.x + i * FOG_TEXELS);
    vec2 own = fogSpan(fogs.x + i * FOG_TEXELS, partOfMedium(pathMedia.x), rayOrigin, rayDirection, rayReach);
    if (own.y <= own.x || t < own.x) continue;
    depth += fog_density * (min(t, own.y) - own.x);
    float value = phase(dot(rayDirection, fogShadowDirection), fog_anisotropy);
    if (t <= own.y) scattered += fog_albedo * fog_density * value * lightShare(lightPdf * chance, value, fogShadowPurpose == PUNCTUAL_SHADOW_RAY);
  }
  scattered *= exp(-depth - absorptionIn(pathMedia) * (reach < HUGE ? t + reach : t)) / max(distancePdf, TINY);
  scattered *= fogTransmittance(0u, pathMedia, fogShadowOrigin, fogShadowDirection, reach);
  fogShadowRadiance = pathThroughput * pathColor() * scattered * arriving / max(chance, TINY);
  if (largest(fogShadowRadiance) > 0.0) fogShadowReach = reach;
}

// Makes the waiting shadow ray, if there is one, the next to be traced.
bool takeFogShadow() {
  if (fogShadowReach <= 0.0) return false;
  shadowOrigin = fogShadowOrigin;
  shadowDirection = fogShadowDirection;
  shadowReach = fogShadowReach;
  shadowRadiance = fogShadowRadiance;
  shadowPurpose = fogShadowPurpose;
  fogShadowReach = 0.0;
  return true;
}
#endif
