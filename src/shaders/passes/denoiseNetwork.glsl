// Networks with one hidden layer, in banks of eight units.

// Rows of a weight for each unit, with room for the larger network.
// Every index is a constant: llvmpipe does not unroll a loop over them, and then takes three times as long.
uniform vec4 weights[109];

mat2x4 row(int index) {
  return mat2x4(weights[2 * index], weights[2 * index + 1]);
}

// What four features, whose rows start at `first`, give the hidden units.
mat2x4 feed(int first, vec4 features) {
  return row(first) * features.x + row(first + 1) * features.y + row(first + 2) * features.z + row(first + 3) * features.w;
}

mat2x4 rectified(mat2x4 units) {
  return mat2x4(max(units[0], 0.0), max(units[1], 0.0));
}

float weigh(int index, mat2x4 units) {
  return dot(row(index)[0], units[0]) + dot(row(index)[1], units[1]);
}
