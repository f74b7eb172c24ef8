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

#ifdef HAS_SOLIDS
// Set by `traverse`: a solid that begins just where the surface found is, or 0.
uint touchingPart;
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

// Finds the nearest surface before `reach`, and shortens `reach` to it. Returns a reference, or NOTHING.
// `placement` is 0 for a triangle in world space.
uint traverse(vec3 worldOrigin, vec3 worldDirection, inout float reach, int purpose, uvec2 salt, out uint placement, out vec3 point) {
  uint found = NOTHING;
  placement = 0u;
  point = vec3(0.0);

  vec3 origin = worldOrigin;
  vec3 slopes = slopesOf(worldDirection);
  mat3 rayFrame = rayFrameOf(worldDirection);
#ifdef HAS_INSTANCES
  vec3 worldSlopes = slopes;
  mat3 worldRayFrame = rayFrame;
  // The depth of the stack on entering the instance.
  int instanceDepth = 0;
#endif
  uint instance = 0u;

  uint reference = rootNode;
#ifdef HAS_PLANES
  uint planesLeft = planes.y;
  if (planesLeft > 0u) reference = KIND_PLANE << REFERENCE_KIND_SHIFT | planes.x;
#endif
#ifdef HAS_HIT_FILTER
  windowTint = vec3(1.0);
  float foundError = 0.0;
  int foundRank = 0;
  // The nearest way into a solid, at its earliest.
  float entryT = HUGE;
  uint entryPart = 0u;
#endif
  // A ray that passes through one side of a curved shape takes another turn for its other side.
  bvec2 sidesLeft = bvec2(true);
  uint parent = 0u;
  uint children = NO_CHILDREN;
  int depth = 0;
  bool searching = true;
#ifdef HAS_COUNTERS
  float isRay = float(reach > 0.0);
  traversalCounts.x += isRay;
#endif

  // Each turn handles one record of any kind, so that neighbouring rays share the fetches and none waits for another.
  do {
#ifdef HAS_INSPECTION
    traversalSteps += 1.0;
#endif
    uint kind = kindOf(reference);
#ifdef HAS_COUNTERS
    traversalCounts.yzw += isRay * vec3(kind == KIND_NODE, kind == KIND_TRIANGLE, kind > KIND_TRIANGLE);
#endif
    uint address = addressOf(reference);
    uvec4 first = fetchTexel(address);
    uvec4 second = fetchTexel(address + 1u);
    uvec4 third = fetchTexel(address + 2u);
    uint entered = NO_CHILDREN;
    float t = -1.0;
    vec3 where = vec3(0.0);
    bool front = true;
    uvec3 tags = uvec3(0u);
    vec2 incidence = vec2(1.0, 0.0);

    if (kind == KIND_NODE) {
      unpackNode(first, second, third);
      entered = childrenHit((node_corner - origin) * slopes, node_step * slopes,
        uvec3(node_minX, node_minY, node_minZ), uvec3(node_maxX, node_maxY, node_maxZ), reach);
    } else if (kind == KIND_TRIANGLE) {
      unpackTriangle(first, second, third);
      vec3 hit = intersectTriangle(origin, rayFrame, triangle_a, triangle_b, triangle_c, front);
      t = hit.x;
      where = vec3(1.0 - hit.y - hit.z, hit.yz);
#ifdef HAS_HIT_FILTER
      tags = uvec3(triangle_tagA, triangle_tagB, triangle_tagC);
      if (t > 0.0) incidence = incidenceOnTriangle(origin, rayFrame, triangle_a, triangle_b, triangle_c);
#endif
    }
#ifdef HAS_PLACEMENTS
    else {
      unpackPlacement(first, second, third);
      vec3 localOrigin = transform(placement_localFromWorldX, placement_localFromWorldY, placement_localFromWorldZ, vec4(worldOrigin, 1.0));
      vec3 localDirection = transform(placement_localFromWorldX, placement_localFromWorldY, placement_localFromWorldZ, vec4(worldDirection, 0.0));
#ifdef HAS_INSTANCES
      if (kind == KIND_INSTANCE) {
        origin = localOrigin;
        slopes = slopesOf(localDirection);
        rayFrame = rayFrameOf(localDirection);
        instance = address;
        instanceDepth = depth + int(children != NO_CHILDREN);
        entered = FIRST_CHILD_ONLY;
      }
#endif
#ifdef HAS_SHAPES
      if (kind != KIND_INSTANCE) {
        t = intersectShape(kind, localOrigin, localDirection, sidesLeft, where);
#ifdef HAS_HIT_FILTER
        vec3 settled = where;
        float approach = dot(settleOnShape(kind, settled), localDirection);
        float speed = length(localDirection);
        front = sidesLeft.x && (approach < 0.0 || !sidesLeft.y);
        float magnitude = kind >= KIND_DISK
          ? dot(abs(placement_localFromWorldZ), vec4(abs(worldOrigin), 1.0))
          : 1.0 + largest(abs(localOrigin)) + largest(abs(worldOrigin)) * speed;
        incidence = vec2(abs(approach) / speed, 3.0 * ROUNDING * magnitude / max(abs(approach), 0.02 * speed));
#endif
      }
#endif
    }
#endif

    uint owner = kind == KIND_TRIANGLE ? instance : address;
    bool wins = t > 0.0 && t < reach;
    bool otherSideNext = false;
#ifdef HAS_HIT_FILTER
#ifndef HAS_TIES
    incidence.y = 0.0;
#endif
    float tieRange = found == NOTHING ? 0.0 : incidence.y + foundError;
    wins = false;
    if (t > 0.0 && t < reach + tieRange) {
      uint part = partFromTags(tags);
#ifdef HAS_PLACEMENTS
      readPlacement(owner);
      if (owner != 0u) part = placement_part;
#endif
      readPart(part);
      // A surface within rounding of the ray's origin is the twin of the one that the ray left.
      bool isThere = (purpose == CAMERA_RAY ? showsSide(part_flags, front) : t > incidence.y || kind < KIND_DISK && kind != KIND_TRIANGLE)
        && stopsRay(part, kind, tags, where, worldOrigin + t * worldDirection, incidence.x, purpose,
          salt + uvec2(0u, address + instance * 0x9e3779b1u + uint(front)));
#ifdef HAS_LIGHT_PATHS
      isThere = isThere && (purpose != LENS_SHADOW_RAY || showsSide(part_flags, !front));
#endif
      otherSideNext = !isThere && kind > KIND_INSTANCE && kind < KIND_DISK && all(sidesLeft);
      int rank = tieRank(part_flags, front);
      if (isThere && rank == ENTRY_RANK && t - incidence.y < entryT) {
        entryT = t - incidence.y;
        entryPart = part;
      }
      wins = isThere && (rank == foundRank || t < reach - tieRange || found == NOTHING ? t < reach : rank > foundRank);
      if (wins) {
        foundError = incidence.y;
        foundRank = rank;
      }
    }
#ifdef HAS_QUADRICS
    sidesLeft = otherSideNext ? bvec2(!front, front) : bvec2(true);
#endif
#endif
    if (wins) {
      reach = t;
      found = reference;
      placement = owner;
      point = where;
      searching = purpose < SHADOW_RAY;
    }

    bool leafGoesOn = (reference >> REFERENCE_COUNT_SHIFT & 3u) != 0u;
    uint next = reference + TRIANGLE_TEXELS - (1u << REFERENCE_COUNT_SHIFT);
    if (otherSideNext) {
      leafGoesOn = true;
      next = reference;
    }
#ifdef HAS_PLANES
    if (kind == KIND_PLANE) {
      leafGoesOn = true;
      next = --planesLeft > 0u ? reference + PLACEMENT_TEXELS : rootNode;
    }
#endif
    if (entered != NO_CHILDREN) {
      if (children != NO_CHILDREN) stack[depth++] = parent << (LIST_BITS - 2u) | children;
      parent = address;
      children = entered;
    } else if (children == NO_CHILDREN && !leafGoesOn) {
      searching = searching && depth > 0;
      depth = max(depth - 1, 0);
      uint entry = stack[depth];
      // Addresses of nodes are multiples of 4, which leaves room for the list.
      parent = entry >> LIST_BITS << 2;
      children = entry & ((1u << LIST_BITS) - 1u);
#ifdef HAS_INSTANCES
      if (depth < instanceDepth) {
        origin = worldOrigin;
        slopes = worldSlopes;
        rayFrame = worldRayFrame;
        instance = 0u;
      }
#endif
    }
    if (!leafGoesOn) {
      readNode(parent);
      uvec2 pair = (children & 2u) == 0u ? node_children.xy : node_children.zw;
      next = (children & 1u) == 0u ? pair.x : pair.y;
      children >>= 2;
    }
    reference = next;
  } while (searching);

#ifdef HAS_SOLIDS
  if (purpose < SHADOW_RAY) touchingPart = foundRank != ENTRY_RANK && entryT < reach + foundError ? entryPart : 0u;
#endif
  return found;
}
