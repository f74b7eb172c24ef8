#include "../../../src/shaders/geometry/heap.glsl"
#include "./probe.glsl"

// READ declares a record's fields, and WORDS lists their bits. The answer is word x, in two halves.
uniform uint recordAddress;

void main() {
  READ(recordAddress);
  uint words[] = uint[](WORDS);
  uint word = words[min(int(firstInput().x), words.length() - 1)];
  answer = vec4(word & 0xffffu, word >> 16, 0.0, 0.0);
}
