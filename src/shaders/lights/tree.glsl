#include "../geometry/heap.glsl"
#include "../sampling/warps.glsl"

// The address of the first node, and the root: the number of a node or, marked as a leaf, the address of a light.
// Node i lies between the lights of rank i and i + 1, so a light's rank leads to it.
uniform uvec2 lightTree;
const uint LEAF = 0x80000000u;

// The cosine of the first angle less the second, or 1 if that is negative.
float cosineOfGap(float cosAngle, float cosAllowance) {
  return cosAngle >= cosAllowance ? 1.0 : cosAngle * cosAllowance + safeSqrt((1.0 - cosAngle * cosAngle) * (1.0 - cosAllowance * cosAllowance));
}

// An estimate of the irradiance from a cluster, zero only where none can arrive. A zero `normal` takes light from all sides.
// Conty Estevez and Kulla 2018, "Importance Sampling of Many Lights with Adaptive Tree Splitting".
float clusterImportance(uint address, vec3 position, vec3 normal, out uint child) {
  readCluster(address);
  child = cluster_child;
  bool distant = cluster_radius < 0.0;
  vec3 toward = distant ? cluster_center : cluster_center - position;
  float distanceSquared = max(dot(toward, toward), TINY);
  float radiusSquared = cluster_radius * cluster_radius;
  toward *= inversesqrt(distanceSquared);
  float cosSize = distant ? cluster_radius + 2.0 : distanceSquared > radiusSquared ? sqrt(1.0 - radiusSquared / distanceSquared) : -1.0;

  float cosEmitter = -dot(unpackDirection(cluster_axis), toward);
  cosEmitter = cosineOfGap(cosineOfGap(cluster_intensity < 0.0 ? abs(cosEmitter) : cosEmitter, cluster_cosSpread), cosSize);
  float cosReceiver = cosineOfGap(dot(normal, toward) + 1.0 - dot(normal, normal), cosSize);
  return abs(cluster_intensity) * max(cosEmitter, 0.0) * max(cosReceiver, 0.0) / (distant ? 1.0 : max(distanceSquared, 0.5 * radiusSquared));
}

const uint ANY_RANK = 0xffffffffu;

// Walks down to the light of the given rank or, for ANY_RANK, to one that `u` picks. Returns its address, and its chance of being picked.
uint walkLightTree(vec3 position, vec3 normal, uint rank, inout float u, out float chance) {
  uint node = lightTree.y;
  chance = 1.0;
#ifdef HAS_LIGHT_TREE
  if (node < LEAF) {
    do {
      uint address = lightTree.x + node * 2u * CLUSTER_TEXELS;
      uint left, right;
      float leftImportance = clusterImportance(address, position, normal, left);
      float total = leftImportance + clusterImportance(address + CLUSTER_TEXELS, position, normal, right);
      float leftChance = total > 0.0 ? leftImportance / total : 0.5;
      bool goesLeft = rank == ANY_RANK ? choose(u, leftChance) : rank <= node;
      chance *= goesLeft ? leftChance : 1.0 - leftChance;
      node = goesLeft ? left : right;
    } while (node < LEAF);
  }
#endif
  return node - LEAF;
}

float lightChance(vec3 position, vec3 normal, uint rank) {
  float unused = 0.0, chance;
  walkLightTree(position, normal, rank, unused, chance);
  return chance;
}
