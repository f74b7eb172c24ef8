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

// Which point of the sequence a sample takes. Points picked at random are independent, as plain random numbers are.
uint shuffledIndex(uint reversedIndex, uint seed) {
#ifdef HAS_RANDOM_SAMPLER
  return hash(reversedIndex ^ hash(~seed));
#else
  return reverseBits(scrambleReversed(reversedIndex, seed));
#endif
}

// The first dimension of `sobolPair` alone.
float sobolSingle(uint reversedIndex, uint stream) {
  uint seed = hash(stream);
  return unitFloat(reverseBits(scrambleReversed(shuffledIndex(reversedIndex, seed), hash(seed))));
}

// Point number `reverseBits(reversedIndex)` of the sequence that `stream` names. Streams are independent.
vec2 sobolPair(uint reversedIndex, uint stream) {
  uint seed = hash(stream);
  uint index = shuffledIndex(reversedIndex, seed);
  uint seedX = hash(seed);
  uint x = scrambleReversed(index, seedX);
  uint y = scrambleReversed(secondDimensionReversed(index), hash(seedX));
  return vec2(unitFloat(reverseBits(x)), unitFloat(reverseBits(y)));
}
