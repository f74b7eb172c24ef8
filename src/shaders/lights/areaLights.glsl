#include "../geometry/heap.glsl"
#include "../geometry/node.glsl"
#include "../math/vectors.glsl"

// The address and count of the area lights, which have no surface for a ray to hit.
uniform uvec2 areaLights;

#ifdef HAS_AREA_TREE
// Where the nodes over them start and end, or zeros if they are too few.
uniform uvec2 areaTree;
#endif

// The next area light that a ray may cross, or 0. `cursor` starts at 0.
uint nextAreaLight(inout uint cursor, vec3 origin, vec3 direction, float reach) {
#ifdef HAS_AREA_TREE
  if (areaTree.y > 0u) {
    vec3 slopes = slopesOf(direction);
    uint light = 0u;
    cursor = max(cursor, areaTree.x);
    while (light == 0u && cursor < areaTree.y) {
      readAreaNode(cursor);
      vec3 low = (areaNode_low - origin) * slopes, high = (areaNode_high - origin) * slopes;
      bool meets = max(largest(min(low, high)), 0.0) <= min(-largest(-max(low, high)), reach) * BOX_SLACK;
      cursor = meets ? cursor + AREA_NODE_TEXELS : areaNode_end;
      light = meets ? areaNode_light : 0u;
    }
    return light;
  }
#endif
  return cursor < areaLights.y ? areaLights.x + cursor++ * LIGHT_TEXELS : 0u;
}

bool hasMoreAreaLights(uint cursor) {
#ifdef HAS_AREA_TREE
  if (areaTree.y > 0u) return cursor < areaTree.y;
#endif
  return cursor < areaLights.y;
}
