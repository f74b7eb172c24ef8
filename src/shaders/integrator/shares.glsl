#include "../sampling/warps.glsl"

// How light is shared out between light samples and scattered rays.

#ifdef HAS_STRATEGIES
uniform uint strategy;
uniform uint lightSamples;

// The weight of the mean of the light samples. No scattered ray can find a light of no size, so every strategy samples those.
float lightShare(float lightPdf, float scatterPdf, bool punctual) {
  return strategy == STRATEGY_MIS ? misWeight(float(lightSamples) * lightPdf, scatterPdf) : float(strategy == STRATEGY_LIGHT || punctual);
}

// The weight of light that a scattered ray found, where light sampling could have too.
float scatterShare(float scatterPdf, float lightPdf) {
  return strategy == STRATEGY_MIS ? misWeight(scatterPdf, float(lightSamples) * lightPdf) : float(strategy != STRATEGY_LIGHT || lightPdf == 0.0);
}
#else
#define lightShare(lightPdf, scatterPdf, punctual) misWeight(lightPdf, scatterPdf)
#define scatterShare misWeight
#endif
