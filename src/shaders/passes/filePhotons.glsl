#include "../forward/photons.glsl"

// A vertex shader: makes each photon a point in the table of cells. Blending keeps the place of the last, and counts them all.
// Hachisuka and Jensen 2010, "Parallel Progressive Photon Mapping on GPUs".

uniform usampler2D records;
uniform ivec2 pictureSize;

flat out vec4 value;

void main() {
  int width = textureSize(records, 0).x;
  ivec2 place = ivec2(gl_VertexID % width, gl_VertexID / width);
  uvec4 photon = texelFetch(records, place, 0);
  value = vec4(place, 0.0, 1.0);
  vec2 slot = vec2(slotOfCell(photon.x & PHOTON_KEY_MASK, pictureSize));
  gl_Position = photon.w != 0u ? vec4(2.0 * (slot + 0.5) / vec2(pictureSize) - 1.0, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
  gl_PointSize = 1.0;
}
