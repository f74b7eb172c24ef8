#include "../lights/environment.glsl"
#include "./pathState.glsl"

// A background that is not traced, such as the page, shows wherever a pixel's coverage is below 1.

// Whether glass shows it too, in place of the environment, and the colour that it is taken to have.
uniform bool glassShowsBackdrop;
uniform vec3 backdropColor;

// Whether a ray that escapes now shows the backdrop, which stands behind the scene. The rest of the way round is the environment.
bool leadsToBackdrop(bool crosses, vec3 direction) {
#ifdef HAS_GLASS
  return glassShowsBackdrop && pathSeesThrough && crosses && dot(direction, viewDirection) > 0.0;
#else
  return false;
#endif
}

// What a path that lets `throughput` of the background through adds to a pixel. `traced` is the background's radiance, if it is traced.
// Coverage has one channel, so only the grey part can be left to it; the tint is added as light.
vec4 seeBackground(vec3 throughput, vec3 traced) {
  if (backgroundIntensity >= 0.0) return vec4(throughput * traced, 0.0);
  float grey = min(throughput.r, min(throughput.g, throughput.b));
  return vec4((throughput - grey) * backdropColor, -grey);
}
