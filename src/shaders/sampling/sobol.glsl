// Shuffled, Owen-scrambled Sobol points with no table. Burley 2020, "Practical Hash-based Owen Scrambling".

uint reverseBits(uint x) {
  x = ((x >> 1) & 0x55555555u) | ((x & 0x55555555u) << 1);
  x = ((x >> 2) & 0x33333333u) | ((x & 0x33333333u) << 2);
  x = ((x >> 4) & 0x0f0f0f0fu) | ((x & 0x0f0f0f0fu) << 4);
  x = ((x >> 8) & 0x00ff00ffu) | ((x & 0x00ff00ffu) << 8);
  return (x >> 16) | (x << 16);
}

// Multipliers from Wellons' search for integer hashes of low bias.
uint hash(uint x) {
  x = (x ^ (x >> 16)) * 0x7feb352du;
  x = (x ^ (x >> 15)) * 0x846ca68bu;
  return x ^ (x >> 16);
}

// Flips each bit by a hash of those below it: an Owen scramble of the reversed number. Constants from Vegdahl 2021.
uint scrambleReversed(uint x, uint seed) {
  x ^= x * 0x3d20adeau;
  x += seed;
  x *= (seed >> 16) | 1u;
  x ^= x * 0x05526c56u;
  return x ^ (x * 0x53a22864u);
}

// The second Sobol dimension, reversed. Its matrix is Pascal's triangle modulo 2, which factors into five shears.
uint secondDimensionReversed(uint x) {
  x ^= (x & 0xaaaaaaaau) >> 1;
  x ^= (x & 0xccccccccu) >> 2;
  x ^= (x & 0xf0f0f0f0u) >> 4;
  x ^= (x & 0xff00ff00u) >> 8;
  return x ^ (x >> 16);
}

// In [0, 1). Goes through int because converting a uint is slow on some devices.
float unitFloat(uint bits) {
  return float(int(bits >> 8)) * (1.0 / 16777216.0);
}

// The top four bits of a stream are its place among sixteen that share one sequence: those of a block of pixels.
const uint PLACE_BITS = 0xf0000000u;

// Another stream, independent of those that follow this one, with the same place.
uint branchStream(uint stream) {
  return hash(stream << 4) >> 4 | stream & PLACE_BITS;
}

// Times x^2 + x + 1, with the bits as a polynomial modulo 2.
uint spreadIndex(uint x) {
  return x ^ x << 1 ^ x << 2;
}

// One of twelve orders of 0 to 3, by the last six bits of `choice`: a product in the field of four numbers, and then a sum.
uint reordered(uint digit, uint choice) {
  return (0x9c78e4u >> ((choice & 15u) * 3u >> 4 << 3 | digit << 1) ^ choice >> 4) & 3u;
}

// Which point of the sequence a sample takes. Points picked at random are independent, as plain random numbers are.
//
// The two dimensions are the digits of the index's polynomial about 0 and about 1, so any factor with no root there keeps them stratified.
// The remainders by that factor then go to neighbours. At every power of two, the samples of 2 x 2 and 4 x 4 pixels are stratified as a whole.
uint shuffledIndex(uint reversedIndex, uint stream, uint seed) {
#ifdef HAS_RANDOM_SAMPLER
  return hash(reversedIndex ^ hash(~stream));
#else
  // Each pixel orders the samples between two powers of two in its own way. Otherwise a whole block could err alike.
  reversedIndex ^= hash(stream) & (reversedIndex ^ 0u - reversedIndex);
  uint quarter = stream >> 28 & 3u, index = reverseBits(scrambleReversed(reversedIndex, seed));
  return spreadIndex(spreadIndex(index) ^ reordered(stream >> 30, seed >> 6u * quarter)) ^ reordered(quarter, seed >> 24);
#endif
}

// The first dimension of `sobolPair` alone.
float sobolSingle(uint reversedIndex, uint stream) {
  uint seed = hash(stream << 4);
  return unitFloat(reverseBits(scrambleReversed(shuffledIndex(reversedIndex, stream, seed), hash(seed))));
}

// Point number `reverseBits(reversedIndex)` of the sequence that `stream` names. Streams are independent, unless they differ only in place.
vec2 sobolPair(uint reversedIndex, uint stream) {
  uint seed = hash(stream << 4);
  uint index = shuffledIndex(reversedIndex, stream, seed);
  uint seedX = hash(seed);
  uint x = scrambleReversed(index, seedX);
  uint y = scrambleReversed(secondDimensionReversed(index), hash(seedX));
  return vec2(unitFloat(reverseBits(x)), unitFloat(reverseBits(y)));
}
