#include "./atSurface.glsl"

#ifdef HAS_SPLITTING
// What gpu/roulette/Learner.ts has found out about the scene, and the records that it learns from.

// As in gpu/roulette/Statistics.ts: a square of cells of space, and above it a coarse picture.
const int LEARNED_SIDE = 128;
const int COARSE_SIDE = 16;

uniform sampler2D learned;
// The middle of the grid, and the size of its smallest cells, which is 0 until there is a grid.
uniform vec4 learnedGrid;
// From this draw's pixels to shares of the picture.
uniform vec2 pictureFromPixel;
// Whether to trace one path that never splits, and give a record of it in place of its light.
uniform bool isLearning;

// Times a path's throughput: how many branches it is worth at this surface, and the chance that each goes on. Zeros where unknown.
vec2 worth = vec2(0.0);

// One of the path's surfaces, picked evenly: its cell, the light and the throughput before and after its light sample, and the turn.
int probeCell = 0;
vec2 probeLight = vec2(0.0);
vec2 probeThroughput = vec2(0.0);
int probeTurn = 0;
int probesOffered = 0;
int turnsTaken = 0;
// What it found before the first of them, such as a lamp in view. No fork or roulette can change that.
float lightBeforeProbes = 0.0;

// Cells know nothing of directions, so they speak only for surfaces that spread light widely.
bool isLearnable() {
#ifdef HAS_FOG
  if (pathIsClouded) return false;
#endif
  return learnedGrid.w > 0.0 && materialTransmission == 0.0 && !hasFlag(shadingFlags, FLAG_SOLID) && (materialRoughness > 0.25 || materialMetalness < 0.5);
}

// Cells grow with distance from the middle, and each way to face has its own.
int learnedCell() {
  vec3 place = (surfacePosition - learnedGrid.xyz) / learnedGrid.w;
  float level = floor(log2(max(0.125 * largest(abs(place)), 1.0)));
  // Shifted, so that a floor through the middle lies in one layer.
  uvec3 cell = uvec3(ivec3(floor(place * exp2(-level) + 0.37)));
  uint facing = uint(int(dot(round(0.8 * facingNormal) + 1.0, vec3(1.0, 3.0, 9.0)) + 27.0 * level));
  return int(hash(cell.x + hash(cell.y + hash(cell.z + hash(facing))))) & LEARNED_SIDE * LEARNED_SIDE - 1;
}

// Sets `worth` for the surface just loaded. `light` is what the path has found so far.
void lookUpSurface(vec3 light) {
  if (!isLearnable()) return;
  int cell = learnedCell();
  ivec2 coarse = ivec2(gl_FragCoord.xy * pictureFromPixel * float(COARSE_SIDE));
  int tile = coarse.y * COARSE_SIDE + coarse.x;
  float pixelWeight = texelFetch(learned, ivec2(tile % LEARNED_SIDE, LEARNED_SIDE + tile / LEARNED_SIDE), 0).x;
  worth = pixelWeight * texelFetch(learned, ivec2(cell % LEARNED_SIDE, cell / LEARNED_SIDE), 0).xy;

  if (probesOffered == 0) lightBeforeProbes = average(light);
  if (!isLearning || unitFloat(hash(pathStream ^ hash(uint(turnsTaken)))) * float(++probesOffered) >= 1.0) return;
  probeCell = cell;
  probeLight = vec2(average(light));
  probeThroughput = vec2(average(pathThroughput), 0.0);
  probeTurn = turnsTaken;
}

// Call after each traversal.
void countTurn(vec3 light, bool goesOn) {
  if (turnsTaken++ != probeTurn) return;
  probeLight.y = average(light);
  if (goesOn) probeThroughput.y = average(pathThroughput);
}

// Twelve bits of a logarithm, or 0 for nothing.
float logSteps(float value) {
  return clamp(round(64.0 * log2(max(value, TINY)) + 2048.0), 0.0, 4095.0);
}

// Whole numbers below 2^24, two to a float. `Statistics.add` reads them.
vec4 learningRecord(vec3 light) {
  vec2 gathered = (average(light) - probeLight) / max(probeThroughput, TINY);
  int turnsBeyond = probeThroughput.y > 0.0 ? turnsTaken - 1 - probeTurn : 0;
  vec2 turns = vec2(min(ivec2(turnsTaken - 1, turnsBeyond), 4095));
  return vec4(average(light) - lightBeforeProbes, probeCell * 256 + min(probesOffered, 255), 4096.0 * logSteps(gathered.x) + logSteps(gathered.y), 4096.0 * turns.x + turns.y);
}
#endif
