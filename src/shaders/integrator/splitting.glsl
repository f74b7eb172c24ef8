#include "./learned.glsl"
#include "./strategies.glsl"

#ifdef HAS_SPLITTING
// A path may fork at a surface into branches that share its throughput. One fork is kept at a time, so only its last branch can fork again.

// Sampler.pathLength allows for the longer loop.
const float MOST_BRANCH_BITS = 2.0;
const int MOST_FORKS = 2;

int forksLeft = 0;
uint branchesLeft = 0u;
// What forks have divided the throughput by.
float pathDilution = 1.0;

uint forkHit = 0u;
uint forkPlacement = 0u;
vec3 forkPoint = vec3(0.0);
vec3 forkDirection = vec3(0.0);
vec3 forkThroughput = vec3(0.0);
uvec4 forkMedia = IN_AIR;
uint forkReversedIndex = 0u;
ivec2 forkScatterings = ivec2(0);
vec2 forkHueAndReach = vec2(0.0);
bvec4 forkFlags = bvec4(false);

void startUnforked() {
  pathStream = pixelStream();
  forksLeft = isLearning ? 0 : MOST_FORKS;
  pathDilution = 1.0;
}

// The branches of a sample are a run of the sequence, and the next sample's are the next run. So all are well spread together.
void takeBranch() {
  pathReversedIndex = forkReversedIndex | reverseBits(--branchesLeft);
}

// Forks at the surface just loaded, if it is worth that.
void considerFork(uint hit, uint placement, vec3 point) {
#ifdef HAS_STRATEGIES
  if (lightSamplesTaken > 0u) return;
#endif
  float wanted = worth.x * average(pathThroughput);
  if (wanted < 2.0 || branchesLeft > 0u || forksLeft == 0) return;
  uint bits = uint(clamp(log2(wanted), 1.0, MOST_BRANCH_BITS));
  forksLeft--;
  branchesLeft = 1u << bits;
  pathDilution *= float(branchesLeft);
  // Runs of different lengths would overlap in one sequence.
  pathStream = hash(pathStream + bits);

  forkHit = hit;
  forkPlacement = placement;
  forkPoint = point;
  forkDirection = rayDirection;
  forkThroughput = pathThroughput /= float(branchesLeft);
  forkMedia = pathMedia;
  forkReversedIndex = pathReversedIndex >> bits;
  forkScatterings.x = pathScatterings;
  forkHueAndReach.x = pathHue;
  forkFlags = bvec4(pathHasHue, pathIsSharp, pathSeesThrough, pathMetCatcher);
#ifdef HAS_FOG
  forkScatterings.y = pathFogScatterings;
#endif
#ifdef HAS_FORWARD
  forkHueAndReach.y = pathReach;
#endif
  takeBranch();
}

// A branch whose ray misses needs no surface of its own, so it goes back to the fork in the same turn.
// This makes any other end of a branch into a miss that carries nothing. Returns whether there is a fork to go back to.
bool headForFork() {
  if (branchesLeft == 0u) return false;
  pathThroughput = vec3(0.0);
  pathCrossedLast = false;
  rayDirection = forkDirection;
  rayOrigin = vec3(0.0);
  rayReach = -1.0;
  rayPdf = 0.0;
  return true;
}

void returnToFork() {
  rayDirection = forkDirection;
  pathThroughput = forkThroughput;
  pathMedia = forkMedia;
  pathScatterings = forkScatterings.x;
  pathHue = forkHueAndReach.x;
  pathHasHue = forkFlags.x;
  pathIsSharp = forkFlags.y;
  pathSeesThrough = forkFlags.z;
  pathMetCatcher = forkFlags.w;
#ifdef HAS_FOG
  pathFogScatterings = forkScatterings.y;
  pathIsClouded = false;
#endif
#ifdef HAS_FORWARD
  pathReach = forkHueAndReach.y;
#endif
#ifdef HAS_STRATEGIES
  keptHit = forkHit;
  keptPlacement = forkPlacement;
  keptPoint = forkPoint;
#endif
  takeBranch();
}
#endif
