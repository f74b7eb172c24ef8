#include "../geometry/surface.glsl"

// Tilts a shading normal until its mirror direction is above the true surface, so that no rim goes black.
// A map's normal may point right into the surface; the result always faces the viewer.
vec3 keepReflectionAbove(vec3 normal, vec3 trueNormal, vec3 outgoing) {
  vec3 mirrored = reflect(-outgoing, normal);
  float shortfall = min(0.01, 0.5 * dot(outgoing, trueNormal)) - dot(mirrored, trueNormal);
  return shortfall > 0.0 ? normalize(outgoing + normalize(mirrored + shortfall * trueNormal)) : dot(normal, outgoing) < 0.0 ? -normal : normal;
}

// Columns: where a map's x, y and z point on the front side, by three's conventions.
// `uvEdges` is how its coordinates change along `surfaceEdges`.
mat3 tangentFrame(uint flags, mat2 uvEdges) {
  vec3 normal = surfaceSmoothNormal;
  if (hasFlag(flags, FLAG_TANGENTS)) {
    vec4 stored = INTERPOLATE(vertexTangent, surfaceCorners, surfacePoint);
    vec3 tangent = safeNormalize(surfaceWorldFromLocal * stored.xyz);
    return mat3(tangent, cross(normal, tangent) * sign(stored.w * determinant(surfaceWorldFromLocal)), normal);
  }
  // The gradients of u and v. Schuler 2013, "Normal Mapping without Precomputed Tangents".
  float scale = sign(dot(cross(surfaceEdges[0], surfaceEdges[1]), normal)) / max(length(surfaceEdges[0]), TINY);
  mat2x3 gradients = mat2x3(cross(surfaceEdges[1], normal), cross(normal, surfaceEdges[0])) * scale * transpose(uvEdges);
  gradients *= inversesqrt(max(max(lengthSquared(gradients[0]), lengthSquared(gradients[1])), 1e-37));
  return mat3(gradients[0], gradients[1], normal);
}

// `surfacePoint` after a small step along the surface.
vec3 pointAfterStep(vec3 step) {
  if (surfaceKind != KIND_TRIANGLE) return surfacePoint + step * surfaceNormalMatrix;
  vec3 across = vec3(dot(cross(step, surfaceEdges[1]), surfaceNormal), dot(cross(surfaceEdges[0], step), surfaceNormal), dot(cross(surfaceEdges[0], surfaceEdges[1]), surfaceNormal));
  vec2 weights = across.xy / (across.z == 0.0 ? HUGE : across.z);
  return surfacePoint + vec3(-weights.x - weights.y, weights);
}
