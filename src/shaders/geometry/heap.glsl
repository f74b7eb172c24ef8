uniform usampler2D heap;
uniform float heapRowHeight;

// A nearest sample, not texelFetch: the same on a GPU, and a sixth faster on llvmpipe.
uvec4 fetchTexel(uint address) {
  return textureLod(heap, (vec2(ivec2(address & (HEAP_WIDTH - 1u), address >> HEAP_WIDTH_BITS)) + 0.5) * vec2(1.0 / float(HEAP_WIDTH), heapRowHeight), 0.0);
}

uint kindOf(uint reference) { return reference >> REFERENCE_KIND_SHIFT; }
uint addressOf(uint reference) { return reference & REFERENCE_ADDRESS_MASK; }
bool hasFlag(uint flags, uint flag) { return (flags & flag) != 0u; }

// Whether the side of a surface or light that is being looked at is one that it shows.
bool showsSide(uint flags, bool front) { return hasFlag(flags, front ? FLAG_FRONT : FLAG_BACK); }

#if defined(HAS_QUADRICS) || defined(HAS_DISKS) || defined(HAS_PLANES)
#define HAS_SHAPES
#endif
#if defined(HAS_SHAPES) || defined(HAS_INSTANCES)
#define HAS_PLACEMENTS
#endif

// Applies the three rows of an affine matrix. `v.w` is 1 for a point and 0 for a direction.
vec3 transform(vec4 x, vec4 y, vec4 z, vec4 v) {
  return vec3(dot(x, v), dot(y, v), dot(z, v));
}
