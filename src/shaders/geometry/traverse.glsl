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

#ifdef HAS_SHAPES
// The t at which the ray is stopped by an exact shape, or a negative number.
float intersectShape(uint reference, vec3 origin, vec3 direction, bool culls, uint salt, out vec3 point) {
  uint kind = kindOf(reference);
  bool wantFront = true;
  bool wantBack = true;
#ifdef HAS_HIT_FILTER
  readPlacement(addressOf(reference));
  readPart(placement_part);
  wantFront = !culls || showsSide(part_flags, true);
  wantBack = !culls || showsSide(part_flags, false);
#endif
  float t = -1.0;
  point = vec3(0.0);
#ifdef HAS_ALPHA
  // A ray that passes through the near side of a curved shape may yet be stopped by its far side.
  for (int attempt = 0; attempt < 2; attempt++) {
#endif
#ifdef HAS_QUADRICS
    if (kind < KIND_DISK) t = intersectQuadric(kind, origin, direction, wantFront, wantBack, point);
#endif
#if defined(HAS_DISKS) || defined(HAS_PLANES)
    if (kind >= KIND_DISK) {
      t = intersectPlane(origin, direction, wantFront, wantBack, point);
      if (kind == KIND_DISK && dot(point, point) > RIM) t = -1.0;
    }
#endif
#ifdef HAS_ALPHA
    if (t <= 0.0) break;
    vec3 settled = point;
    bool front = dot(settleOnShape(kind, settled), direction) < 0.0;
    if (stopsRay(placement_part, kind, uvec3(0u), point, false, front, salt + reference + uint(front))) break;
    if (front) wantFront = false; else wantBack = false;
    t = -1.0;
  }
#endif
  return t;
}
#endif

// Finds the nearest surface before `reach`, and shortens `reach` to it; with `anyHit`, stops at the first found.
// `culls` hides sides as a rasteriser would. Returns a reference, or NOTHING. `placement` is 0 for a triangle in world space.
uint traverse(vec3 worldOrigin, vec3 worldDirection, inout float reach, bool anyHit, bool culls, uint salt, out uint placement, out vec3 point) {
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
  uint parent = 0u;
  uint children = NO_CHILDREN;
  int depth = 0;
  bool searching = true;

  // Each turn handles one record of any kind, so that neighbouring rays share the fetches and none waits for another.
  do {
#ifdef HAS_INSPECTION
    traversalSteps += 1.0;
#endif
    uint kind = kindOf(reference);
    uint address = addressOf(reference);
    uvec4 first = fetchTexel(address);
    uvec4 second = fetchTexel(address + 1u);
    uvec4 third = fetchTexel(address + 2u);
    uint entered = NO_CHILDREN;
    float t = -1.0;
    vec3 where = vec3(0.0);

    if (kind == KIND_NODE) {
      unpackNode(first, second, third);
      entered = childrenHit((node_corner - origin) * slopes, node_step * slopes,
        uvec3(node_minX, node_minY, node_minZ), uvec3(node_maxX, node_maxY, node_maxZ), reach);
    } else if (kind == KIND_TRIANGLE) {
      unpackTriangle(first, second, third);
      bool front;
      vec3 hit = intersectTriangle(origin, rayFrame, triangle_a, triangle_b, triangle_c, front);
      t = hit.x;
      where = vec3(1.0 - hit.y - hit.z, hit.yz);
#ifdef HAS_HIT_FILTER
      if (t > 0.0 && t < reach) {
        uvec3 tags = uvec3(triangle_tagA, triangle_tagB, triangle_tagC);
        uint part = partFromTags(tags);
#ifdef HAS_INSTANCES
        readPlacement(instance);
        if (instance != 0u) part = placement_part;
#endif
        if (!stopsRay(part, KIND_TRIANGLE, tags, where, culls, front, salt + address + (instance << 13))) t = -1.0;
      }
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
      if (kind != KIND_INSTANCE) t = intersectShape(reference, localOrigin, localDirection, culls, salt, where);
#endif
    }
#endif

    if (t > 0.0 && t < reach) {
      reach = t;
      found = reference;
      placement = kind == KIND_TRIANGLE ? instance : address;
      point = where;
      searching = !anyHit;
    }

    bool leafGoesOn = (reference >> REFERENCE_COUNT_SHIFT & 3u) != 0u;
    uint next = reference + TRIANGLE_TEXELS - (1u << REFERENCE_COUNT_SHIFT);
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

  return found;
}
