/** Boxes are runs of six numbers in a flat array: the least x, y and z, then the greatest. */
export type Boxes = Float32Array;

export function clearBox(boxes: Boxes, index: number): void {
  for (let axis = 0; axis < 3; axis++) {
    boxes[index * 6 + axis] = Infinity;
    boxes[index * 6 + axis + 3] = -Infinity;
  }
}

export function growBox(boxes: Boxes, index: number, others: Boxes, other: number): void {
  for (let axis = 0, to = index * 6, from = other * 6; axis < 3; axis++, to++, from++) {
    if (others[from] < boxes[to]) boxes[to] = others[from];
    if (others[from + 3] > boxes[to + 3]) boxes[to + 3] = others[from + 3];
  }
}

export function halfArea(boxes: Boxes, index: number): number {
  const at = index * 6;
  const x = boxes[at + 3] - boxes[at];
  const y = boxes[at + 4] - boxes[at + 1];
  const z = boxes[at + 5] - boxes[at + 2];
  return x * y + y * z + z * x;
}

export function longestSide(boxes: Boxes, index: number): number {
  const at = index * 6;
  return Math.max(boxes[at + 3] - boxes[at], boxes[at + 4] - boxes[at + 1], boxes[at + 5] - boxes[at + 2]);
}

/** The box of each triangle. */
export function triangleBoxes(positions: Float32Array, indices: Uint32Array): Boxes {
  const boxes = new Float32Array(indices.length * 2);
  for (let corner = 0; corner < indices.length; corner += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const a = positions[indices[corner] * 3 + axis];
      const b = positions[indices[corner + 1] * 3 + axis];
      const c = positions[indices[corner + 2] * 3 + axis];
      boxes[corner * 2 + axis] = Math.min(a, b, c);
      boxes[corner * 2 + axis + 3] = Math.max(a, b, c);
    }
  }
  return boxes;
}
