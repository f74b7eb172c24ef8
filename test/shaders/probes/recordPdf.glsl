#include "../../../src/shaders/sampling/warps.glsl"

// Catches the density that the integrator credits to light sampling, and leaves the radiance whole.
float creditedPdf = 0.0;

float recordPdf(float scatterPdf, float lightPdf) {
  creditedPdf += lightPdf;
  return 1.0;
}

#define misWeight recordPdf
