// Each tile stops at its own number of samples. Those still being sampled are live, and all have the same number.

// As in gpu/Tiles.ts.
const int TILE_BITS = 3;

// A single texel of zeros while all are live.
uniform sampler2D restingTiles;

// A resting tile's samples, and the second half's share of them. Zeros for a live one.
vec2 restingAt(ivec2 pixel) {
  return texelFetch(restingTiles, min(pixel >> TILE_BITS, textureSize(restingTiles, 0) - 1), 0).xy;
}

bool isLive(ivec2 pixel) {
  return restingAt(pixel).x == 0.0;
}
