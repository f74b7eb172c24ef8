#include "../sampling/sobol.glsl"
#include "./lens.glsl"

// Each takes (x, y, 1) in pixels: to a point on the near plane, and to a step of one unit of view depth.
uniform mat3 originFromPixel;
uniform mat3 directionFromPixel;
// From the near plane to the far one.
uniform float viewDepth;
uniform uint seed;

// The first of the pixel's streams of random numbers; the following ones are its own too.
uint pixelStream() {
  uvec2 pixel = uvec2(gl_FragCoord.xy), block = pixel >> 2, place = pixel >> 1 & 1u | (pixel & 1u) << 2;
  return hash(hash(block.x | block.y << 16) ^ seed) >> 4 | (place.x | place.y << 1) << 28;
}

// The ray of one sample of this pixel. Returns how far the ray may go.
float cameraRay(uint reversedIndex, uint stream, out vec3 origin, out vec3 direction) {
  vec3 pixel = vec3(floor(gl_FragCoord.xy) + sobolPair(reversedIndex, stream), 1.0);
  origin = originFromPixel * pixel;
  direction = directionFromPixel * pixel;
#ifdef HAS_LENS
  passThroughLens(sampleLens(sobolPair(reversedIndex, stream + 2u)), origin, direction);
#endif
  float stretch = length(direction);
  direction /= stretch;
  return viewDepth * stretch;
}

// Names the random numbers by which one ray of a path may pass through surfaces.
uvec2 raySalt(uint stream, uint reversedIndex, int scatterings, bool shadow) {
  return uvec2(reversedIndex, branchStream(stream + uint(2 * scatterings) + uint(shadow)));
}

// The height of a pixel at this distance from the camera.
float pixelSizeAt(vec3 position) {
  return length(originFromPixel[1]) + distance(position, originFromPixel[2]) * length(directionFromPixel[1]);
}
