#include "./pathState.glsl"

// Paths whose throughput is above one over this always go on. Ending them sooner adds more noise than it saves time.
const float SURVIVAL_BOOST = 3.0;

// Russian roulette. Returns whether the path goes on.
bool survives(float u) {
#ifdef HAS_NO_ROULETTE
  return largest(pathThroughput) > 0.0;
#else
  float survival = min(SURVIVAL_BOOST * largest(pathThroughput), 1.0);
  pathThroughput /= max(survival, TINY);
  return u < survival;
#endif
}
