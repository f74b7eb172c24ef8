#include "./walk.glsl"

#ifdef HAS_SOLIDS
// Set by `traverse`: a solid that begins just where the surface found is, or 0.
uint touchingPart;
#endif

#ifdef HAS_HIT_FILTER
// Returns the candidate's part, and settles its side. `incidence` is as in `incidenceOnTriangle`.
uint examineCandidate(vec3 worldOrigin, vec3 worldDirection, out uvec3 tags, out vec2 incidence) {
  vec3 origin = worldOrigin, direction = worldDirection;
  readTriangle(addressOf(candidate));
  tags = uvec3(triangle_tagA, triangle_tagB, triangle_tagC);
  uint part = partFromTags(tags);
#ifdef HAS_PLACEMENTS
  readPlacement(candidatePlacement);
  if (candidatePlacement != 0u) {
    part = placement_part;
    origin = transform(placement_localFromWorldX, placement_localFromWorldY, placement_localFromWorldZ, vec4(worldOrigin, 1.0));
    direction = transform(placement_localFromWorldX, placement_localFromWorldY, placement_localFromWorldZ, vec4(worldDirection, 0.0));
  }
#endif
  incidence = incidenceOnTriangle(origin, direction, triangle_a, triangle_b, triangle_c);
#ifdef HAS_SHAPES
  uint kind = kindOf(candidate);
  if (kind != KIND_TRIANGLE) {
    tags = uvec3(0u);
    vec3 settled = candidatePoint;
    float approach = dot(settleOnShape(kind, settled), direction);
    float speed = length(direction);
    candidateIsFront = walkSides.x && (approach < 0.0 || !walkSides.y);
    float magnitude = kind >= KIND_DISK ? dot(abs(placement_localFromWorldZ), vec4(abs(worldOrigin), 1.0)) : 1.0 + largest(abs(origin)) + largest(abs(worldOrigin)) * speed;
    incidence = vec2(abs(approach) / speed, 3.0 * ROUNDING * magnitude / max(abs(approach), 0.02 * speed));
  }
#endif
#ifndef HAS_TIES
  incidence.y = 0.0;
#endif
  return part;
}
#endif

// Finds the nearest surface before `reach`, and shortens `reach` to it. Returns a reference, or NOTHING.
// `placement` is 0 for a triangle in world space.
uint traverse(vec3 origin, vec3 direction, inout float reach, int purpose, uvec2 salt, out uint placement, out vec3 point) {
  vec3 slopes = slopesOf(direction);
  mat3 frame = rayFrameOf(direction);
  bool isShadow = purpose >= SHADOW_RAY;
  candidatePlacement = 0u;
  candidateT = reach;
  candidatePoint = vec3(0.0);
  candidateIsFront = candidateIsTied = false;
#ifdef HAS_COUNTERS
  traversalCounts.x += float(reach > 0.0);
#endif

#ifdef HAS_HIT_FILTER
  uint found = NOTHING;
  placement = 0u;
  point = vec3(0.0);
  windowTint = vec3(1.0);
  float foundError = 0.0;
  int foundRank = 0;
  // The nearest way into a solid, at its earliest.
  float entryT = HUGE;
  uint entryPart = 0u;
  // Materials are looked at outside the walk, which keeps its turns short. The nearest surface nearly always stands, so a ray
  // tries that first. If it does not, the ray starts again and stops at each surface.
  bool stops = isShadow, starts = true, goesOn;
#ifdef HAS_HOLES
  stops = true;
#endif
  do {
    if (starts) startWalk(origin, slopes, frame);
    walk(origin, direction, slopes, frame, reach, foundError, stops);
    if (candidate == NOTHING) break;

    uvec3 tags;
    vec2 incidence;
    uint part = examineCandidate(origin, direction, tags, incidence);
    readPart(part);
    uint kind = kindOf(candidate);
    bool front = candidateIsFront, isCurved = kind > KIND_INSTANCE && kind < KIND_DISK;
    float t = candidateT, tieRange = found == NOTHING ? 0.0 : incidence.y + foundError;
    // A surface within rounding of the ray's origin is the twin of the one that the ray left.
    bool isThere = (stops || !candidateIsTied) && t < reach + tieRange && (purpose == CAMERA_RAY ? showsSide(part_flags, front) : t > incidence.y || isCurved)
      && stopsRay(part, kind, tags, candidatePoint, origin + t * direction, incidence.x, purpose,
        salt + uvec2(0u, addressOf(candidate) + (kind == KIND_TRIANGLE ? candidatePlacement : 0u) * 0x9e3779b1u + uint(front)));
#ifdef HAS_LIGHT_PATHS
    isThere = isThere && (purpose != LENS_SHADOW_RAY || showsSide(part_flags, !front));
#endif
    int rank = tieRank(part_flags, front);
    if (isThere && rank == ENTRY_RANK && t - incidence.y < entryT) {
      entryT = t - incidence.y;
      entryPart = part;
    }
    bool wins = isThere && (rank == foundRank || t < reach - tieRange || found == NOTHING ? t < reach : rank > foundRank);
    if (wins) {
      reach = t;
      found = candidate;
      placement = candidatePlacement;
      point = candidatePoint;
      foundError = incidence.y;
      foundRank = rank;
    }
    walkSides = !isThere && isCurved && all(walkSides) ? bvec2(!front, front) : bvec2(false);
    goesOn = !wins || stops && !isShadow;
    starts = !stops;
    stops = true;
  } while (goesOn);
#ifdef HAS_SOLIDS
  if (!isShadow) touchingPart = foundRank != ENTRY_RANK && entryT < reach + foundError ? entryPart : 0u;
#endif
  return found;
#else
  startWalk(origin, slopes, frame);
  walk(origin, direction, slopes, frame, reach, 0.0, isShadow);
  reach = candidateT;
  placement = candidatePlacement;
  point = candidatePoint;
  return candidate;
#endif
}
