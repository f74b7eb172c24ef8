#include "./splitting.glsl"

// Paths whose throughput is above one over this always go on. Ending them sooner adds more noise than it saves time.
const float SURVIVAL_BOOST = 3.0;

// Russian roulette. Returns whether the path goes on.
bool survives(float u) {
#ifdef HAS_NO_ROULETTE
  return largest(pathThroughput) > 0.0;
#else
  float survival = min(SURVIVAL_BOOST * largest(pathThroughput), 1.0);
#ifdef HAS_SPLITTING
  // What was learned may be wrong, so no path that carries light is given up altogether.
  const float LEAST_SURVIVAL = 0.1;
  survival = min(worth.y > 0.0 ? max(worth.y * average(pathThroughput), LEAST_SURVIVAL * survival) : pathDilution * survival, 1.0);
#endif
  pathThroughput /= max(survival, TINY);
  return u < survival;
#endif
}
