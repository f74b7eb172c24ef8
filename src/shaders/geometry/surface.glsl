#include "./shapes.glsl"
#include "./vertices.glsl"

// The surface that was hit, in world space. Set by `loadSurface`.
uint surfaceKind;
uint surfacePart;
uvec4 surfaceCorners;
// Corner weights on a triangle, or the position on a shape in its own space.
vec3 surfacePoint;
vec3 surfacePosition;
// On the front side, whichever side the ray came from.
vec3 surfaceNormal;
vec3 surfaceSmoothNormal;
// Two directions in the surface: the edges of a triangle, or those in which a shape's u and v grow.
mat2x3 surfaceEdges;
mat3 surfaceWorldFromLocal;
mat3 surfaceNormalMatrix;
// How far off the surface a ray must start to be sure of missing it.
float surfaceError;
// One over the density, by area, with which light sampling picks this point on this emitter.
float surfaceArea;
// Counts through the emitters of the part.
uint surfaceEmitter;
vec3 surfaceTint;
// How far in front of the flat triangle lies the curved surface that its normals describe.
float surfaceBulge;
// About how fast the smooth normal turns, in radians a unit of length.
float surfaceCurvature;

// A bound, along `normal`, on the rounding in a point and in a later test against its surface.
// `magnitudes` bounds the numbers summed into each coordinate, and `extent` is the size of the surface.
float roundingError(vec3 normal, vec3 magnitudes, float extent) {
  return 8.0 * ROUNDING * (dot(abs(normal), magnitudes) + extent);
}

void loadSurface(uint reference, uint placement, vec3 point) {
  surfaceKind = kindOf(reference);
  surfacePoint = point;

  readTriangle(addressOf(reference));
  uvec3 tags = uvec3(triangle_tagA, triangle_tagB, triangle_tagC);
  surfacePart = partFromTags(tags);
  surfaceEmitter = 0u;
  surfaceTint = vec3(1.0);
  surfaceBulge = surfaceCurvature = 0.0;
  surfaceWorldFromLocal = surfaceNormalMatrix = mat3(1.0);
  surfaceEdges = mat2x3(triangle_b - triangle_a, triangle_c - triangle_a);
  surfacePosition = triangle_a + surfaceEdges * point.yz;
  vec3 areaNormal = 0.5 * cross(surfaceEdges[0], surfaceEdges[1]);
  vec3 sizes = abs(surfaceEdges[0]) + abs(surfaceEdges[1]);
  vec3 magnitudes = abs(surfacePosition);

#ifdef HAS_PLACEMENTS
  readPlacement(placement);
#ifdef HAS_SHAPES
  vec3 shapeNormal = settleOnShape(surfaceKind, point);
  if (surfaceKind != KIND_TRIANGLE) {
    surfacePosition = surfacePoint = point;
    areaNormal = shapeNormal * shapeArea(surfaceKind);
    vec3 tangent = safeNormalize(shapeTangent(surfaceKind, point));
    // How far u and v each reach, since three weakens a normal map along the longer of them.
    float around = surfaceKind < KIND_DISK ? TWO_PI * length(point.xz) : 2.0;
    float along = surfaceKind == KIND_SPHERE ? PI : surfaceKind == KIND_CONE ? sqrt(5.0) : 2.0;
    surfaceEdges = mat2x3(around * tangent, along * cross(shapeNormal, tangent));
    // A flat shape is tested by one division, so its size adds no error.
    sizes = vec3(0.0);
    magnitudes = abs(point) + (surfaceKind < KIND_DISK ? 2.0 : 0.0);
  }
#endif
  if (placement != 0u) {
    surfacePart = placement_part;
    surfaceEmitter = placement_firstEmitter;
    surfaceTint = placement_tint;
    mat3 rows = mat3(placement_worldFromLocalX.xyz, placement_worldFromLocalY.xyz, placement_worldFromLocalZ.xyz);
    vec3 translation = vec3(placement_worldFromLocalX.w, placement_worldFromLocalY.w, placement_worldFromLocalZ.w);
    surfaceWorldFromLocal = transpose(rows);
    surfaceNormalMatrix = mat3(placement_localFromWorldX.xyz, placement_localFromWorldY.xyz, placement_localFromWorldZ.xyz);
    surfacePosition = surfacePosition * rows + translation;
    surfaceEdges = surfaceWorldFromLocal * surfaceEdges;
    if (surfaceKind > KIND_INSTANCE && surfaceKind < KIND_DISK) surfaceCurvature = length(surfaceNormalMatrix[0]);
    areaNormal = surfaceNormalMatrix * areaNormal * placement_size;
    mat3 absoluteRows = mat3(abs(rows[0]), abs(rows[1]), abs(rows[2]));
    sizes = sizes * absoluteRows;
    magnitudes = magnitudes * absoluteRows + abs(translation);
  }
#endif

  surfaceArea = wideLength(areaNormal);
  surfaceSmoothNormal = surfaceNormal = areaNormal / max(surfaceArea, 1e-37);
  surfaceError = roundingError(surfaceNormal, magnitudes, largest(sizes)) + TINY;

  readPart(surfacePart);
  surfaceCorners = cornerAddresses(tags, part_vertices, part_flags);
  if (surfaceKind == KIND_TRIANGLE) {
    // Exact for every address that the heap can hold, and far quicker than a division: 3 times this is 1, modulo 2^32.
    surfaceEmitter += (addressOf(reference) - part_triangles) * 0xaaaaaaabu;
#ifdef HAS_SMOOTH_NORMALS
    mat3 normals = surfaceNormalMatrix * mat3(vertexNormal(surfaceCorners.x), vertexNormal(surfaceCorners.y), vertexNormal(surfaceCorners.z));
    vec3 normal = safeNormalize(normals * surfacePoint);
    float agreement = dot(normal, surfaceNormal);
    if (hasFlag(part_flags, FLAG_SMOOTH) && agreement != 0.0) {
      surfaceSmoothNormal = agreement < 0.0 ? -normal : normal;
      // The mean height of the corners' tangent planes. After Hanika 2021, "Hacking the Shadow Terminator".
      vec3 fromFirst = surfaceEdges * surfacePoint.yz;
      vec3 depths = vec3(dot(fromFirst, normals[0]), dot(fromFirst - surfaceEdges[0], normals[1]), dot(fromFirst - surfaceEdges[1], normals[2]));
      surfaceBulge = -sign(agreement) * dot(depths, surfacePoint) * inversesqrt(max(lengthSquared(normals[0]), TINY));
      float turns = (distance(normals[1], normals[0]) + distance(normals[2], normals[0])) / max(length(normals[0]), TINY);
      surfaceCurvature = turns / max(length(surfaceEdges[0]) + length(surfaceEdges[1]), TINY);
    }
#endif
#ifdef HAS_VERTEX_COLORS
    if (hasFlag(part_flags, FLAG_VERTEX_COLORS)) surfaceTint *= INTERPOLATE(vertexColor, surfaceCorners, surfacePoint).rgb;
#endif
  }
}
