#include "../bsdf/bsdf.glsl"
#include "./pathState.glsl"
#include "./shares.glsl"

#ifdef HAS_STRATEGIES
// Other ways to find light than one light sample and one scattered ray weighed against each other. All give the same picture.

// The path stays at a hit until it has taken all its light samples.
uint lightSamplesTaken = 0u;
uint keptHit = 0u;
uint keptPlacement = 0u;
vec3 keptPoint = vec3(0.0);

// Remembers a new hit, or gives back the one that the path has stayed at.
void keepHit(inout uint hit, inout uint placement, inout vec3 point) {
  bool stayed = lightSamplesTaken > 0u;
  hit = keptHit = stayed ? keptHit : hit;
  placement = keptPlacement = stayed ? keptPlacement : placement;
  point = keptPoint = stayed ? keptPoint : point;
}

// The samples of one hit are a run of the sequence, so they are well spread among themselves.
vec2 lightRandom() {
  return sobolPair(reverseBits(reverseBits(pathReversedIndex) * lightSamples + lightSamplesTaken), pathStream + uint(pathScatterings) * STREAMS_PER_SCATTERING + 1u);
}

// Call after each light sample. If there are more to take, undoes the count of this scattering.
bool staysAtHit() {
  lightSamplesTaken = bsdfHasRoughLobes() ? (lightSamplesTaken + 1u) % lightSamples : 0u;
  if (lightSamplesTaken == 0u) return false;
  pathScatterings--;
  if (shadowReach <= 0.0) shadowRadiance = vec3(0.0);
  return true;
}

// Where `lobeChoice` picked a rough lobe, puts a uniform direction in place of its own. Returns the density of that, or 0.
float scatterUniformly(float lobeChoice, inout int kind, inout vec3 incoming) {
  vec4 isRough = vec4(1.0, materialRoughness >= SMOOTH_ROUGHNESS, 0.0, materialClearcoatRoughness >= SMOOTH_ROUGHNESS);
#ifdef HAS_ROUGH_GLASS
  isRough.z = float(glassAlpha.x > 0.0 && lobeChances.z > 0.0);
#endif
  vec3 ends = lobeChances.x + vec3(0.0, lobeChances.y, lobeChances.y + lobeChances.z);
  float picked = lobeChoice < ends.x ? isRough.x : lobeChoice < ends.y ? isRough.y : lobeChoice < ends.z ? isRough.z : isRough.w;
  if (strategy != STRATEGY_HEMISPHERE || picked == 0.0) return 0.0;
  // Rough glass needs both hemispheres.
  float height = 1.0 + isRough.z;
  incoming = sampleCap(pathRandom(UNIFORM_STREAMS), height);
  kind = SCATTER_ROUGH;
  return dot(lobeChances, isRough) / (TWO_PI * height);
}
#endif
