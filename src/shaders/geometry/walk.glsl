#include "./node.glsl"
#include "./triangle.glsl"
#include "./visibility.glsl"

uniform uint rootNode;
// The address of the endless planes, which no box can hold, and their count.
uniform uvec2 planes;

const uint NOTHING = 0u;

// Each entry is a node's address above the list of its children still to visit, so the stack is only as deep as the tree.
// Global, because a local array is much slower on some compilers.
uint stack[STACK_SIZE];
const uint LIST_BITS = 7u;

#ifdef HAS_INSPECTION
float traversalSteps = 0.0;
#endif

#ifdef HAS_COUNTERS
// Rays, then the nodes, triangles and placements that they were tested against.
vec4 traversalCounts = vec4(0.0);
#endif

#ifdef HAS_SHAPES
// The t at which a ray meets one of the wanted sides of an exact shape, or a negative number.
float intersectShape(uint kind, vec3 origin, vec3 direction, bvec2 wanted, out vec3 point) {
  float t = -1.0;
  point = vec3(0.0);
#ifdef HAS_QUADRICS
  if (kind < KIND_DISK) t = intersectQuadric(kind, origin, direction, wanted.x, wanted.y, point);
#endif
#if defined(HAS_DISKS) || defined(HAS_PLANES)
  if (kind >= KIND_DISK) {
    t = intersectPlane(origin, direction, wanted.x, wanted.y, point);
    if (kind == KIND_DISK && dot(point, point) > RIM) t = -1.0;
  }
#endif
  return t;
}
#endif

// Where a walk through the trees has got to. It can stop at a surface, and go on later.
uint walkReference;
uint walkParent;
uint walkChildren;
int walkDepth;
// The ray, in the space of the instance that the walk is in, and the depth of the stack on entering that.
vec3 walkOrigin;
vec3 walkSlopes;
mat3 walkFrame;
uint walkInstance;
int walkInstanceDepth;
uint walkPlanesLeft;
// Which sides of the record that it stands at are still to be met. A ray may pass one side of a curved shape, and meet the other.
bvec2 walkSides;

// The surface that the walk found: its reference or NOTHING, its placement, and whether another lies at nearly the same t.
uint candidate;
uint candidatePlacement;
float candidateT;
vec3 candidatePoint;
bool candidateIsFront;
bool candidateIsTied;

// Over the size of the numbers involved, a loose bound on how far rounding can move a t.
const float LOOSE_ERROR = 400.0 * ROUNDING;

void startWalk(vec3 origin, vec3 slopes, mat3 frame) {
  walkReference = rootNode;
#ifdef HAS_PLANES
  walkPlanesLeft = planes.y;
  if (planes.y > 0u) walkReference = KIND_PLANE << REFERENCE_KIND_SHIFT | planes.x;
#endif
  walkParent = walkInstance = 0u;
  walkChildren = NO_CHILDREN;
  walkDepth = walkInstanceDepth = 0;
  walkOrigin = origin;
  walkSlopes = slopes;
  walkFrame = frame;
  walkSides = bvec2(true);
}

// Sets the candidate to the nearest surface before `reach` or, with `stops`, to the next. It knows nothing of materials.
// `slack` is how far past `reach` a surface may tie with one already found there, or 0.
void walk(vec3 worldOrigin, vec3 worldDirection, vec3 worldSlopes, mat3 worldFrame, float reach, float slack, bool stops) {
  candidate = NOTHING;
  bool searching = true;
  // Each turn handles one record of any kind, so that neighbouring rays share the fetches and none waits for another.
  do {
#ifdef HAS_INSPECTION
    traversalSteps += 1.0;
#endif
    uint kind = kindOf(walkReference);
#ifdef HAS_COUNTERS
    traversalCounts.yzw += float(reach > 0.0) * vec3(kind == KIND_NODE, kind == KIND_TRIANGLE, kind > KIND_TRIANGLE);
#endif
    uint address = addressOf(walkReference);
    uvec4 first = fetchTexel(address);
    uvec4 second = fetchTexel(address + 1u);
    uvec4 third = fetchTexel(address + 2u);
    uint entered = NO_CHILDREN;
    float t = -1.0;
    vec3 where = vec3(0.0);
    bool front = true;
    // Of the record, in units of t.
    float size = 0.0;

    if (kind == KIND_NODE) {
      unpackNode(first, second, third);
      entered = childrenHit((node_corner - walkOrigin) * walkSlopes, node_step * walkSlopes,
        uvec3(node_minX, node_minY, node_minZ), uvec3(node_maxX, node_maxY, node_maxZ), reach);
    } else if (kind == KIND_TRIANGLE) {
      unpackTriangle(first, second, third);
      vec3 hit = intersectTriangle(walkOrigin, walkFrame, triangle_a, triangle_b, triangle_c, front);
      size = largest(max(max(abs(triangle_a), abs(triangle_b)), abs(triangle_c))) * length(walkFrame[2]);
      t = hit.x;
      where = vec3(0.0, hit.yz);
    }
#ifdef HAS_PLACEMENTS
    else {
      unpackPlacement(first, second, third);
      vec3 localOrigin = transform(placement_localFromWorldX, placement_localFromWorldY, placement_localFromWorldZ, vec4(worldOrigin, 1.0));
      vec3 localDirection = transform(placement_localFromWorldX, placement_localFromWorldY, placement_localFromWorldZ, vec4(worldDirection, 0.0));
#ifdef HAS_INSTANCES
      if (kind == KIND_INSTANCE) {
        walkOrigin = localOrigin;
        walkSlopes = slopesOf(localDirection);
        walkFrame = rayFrameOf(localDirection);
        walkInstance = address;
        walkInstanceDepth = walkDepth + int(walkChildren != NO_CHILDREN);
        entered = FIRST_CHILD_ONLY;
      }
#endif
#ifdef HAS_SHAPES
      if (kind != KIND_INSTANCE) {
        t = intersectShape(kind, localOrigin, localDirection, walkSides, where);
        size = (1.0 + largest(abs(localOrigin))) * inversesqrt(dot(localDirection, localDirection));
      }
#endif
    }
#endif

#ifdef HAS_TIES
    float ownSlack = LOOSE_ERROR * (size + t + largest(abs(worldOrigin)));
    float range = slack > 0.0 ? slack + ownSlack : 0.0;
#else
    const float range = 0.0;
#endif
    if (t > 0.0 && t < reach + range && any(walkSides)) {
      candidate = walkReference;
      candidatePlacement = kind == KIND_TRIANGLE ? walkInstance : address;
      candidateT = t;
      candidatePoint = where;
      candidateIsFront = front;
#ifdef HAS_TIES
      candidateIsTied = t > reach - range;
      slack = ownSlack;
#endif
      reach = min(reach, t);
      if (stops) break;
    }
#ifdef HAS_HIT_FILTER
    walkSides = bvec2(true);
#endif

    bool leafGoesOn = (walkReference >> REFERENCE_COUNT_SHIFT & 3u) != 0u;
    uint next = walkReference + TRIANGLE_TEXELS - (1u << REFERENCE_COUNT_SHIFT);
#ifdef HAS_PLANES
    if (kind == KIND_PLANE) {
      leafGoesOn = true;
      next = --walkPlanesLeft > 0u ? walkReference + PLACEMENT_TEXELS : rootNode;
    }
#endif
    if (entered != NO_CHILDREN) {
      if (walkChildren != NO_CHILDREN) stack[walkDepth++] = walkParent << (LIST_BITS - 2u) | walkChildren;
      walkParent = address;
      walkChildren = entered;
    } else if (walkChildren == NO_CHILDREN && !leafGoesOn) {
      searching = walkDepth > 0;
      walkDepth = max(walkDepth - 1, 0);
      uint entry = stack[walkDepth];
      // Addresses of nodes are multiples of 4, which leaves room for the list.
      walkParent = entry >> LIST_BITS << 2;
      walkChildren = entry & ((1u << LIST_BITS) - 1u);
#ifdef HAS_INSTANCES
      if (walkDepth < walkInstanceDepth) {
        walkOrigin = worldOrigin;
        walkSlopes = worldSlopes;
        walkFrame = worldFrame;
        walkInstance = 0u;
      }
#endif
    }
    if (!leafGoesOn) {
      readNode(walkParent);
      uvec2 pair = (walkChildren & 2u) == 0u ? node_children.xy : node_children.zw;
      next = (walkChildren & 1u) == 0u ? pair.x : pair.y;
      walkChildren >>= 2;
    }
    walkReference = next;
  } while (searching);
  if (kindOf(candidate) == KIND_TRIANGLE) candidatePoint.x = 1.0 - candidatePoint.y - candidatePoint.z;
}
