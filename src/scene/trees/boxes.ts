import { inChunks, type Steps } from '../steps';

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
export function* triangleBoxes(positions: Float32Array, corners: Uint32Array): Steps<Boxes> {
  const boxes = new Float32Array(corners.length * 2);
  yield* inChunks(corners.length / 3, (from, to) => {
    for (let corner = from * 3; corner < to * 3; corner += 3) {
      for (let axis = 0; axis < 3; axis++) {
        const a = positions[corners[corner] * 3 + axis];
        const b = positions[corners[corner + 1] * 3 + axis];
        const c = positions[corners[corner + 2] * 3 + axis];
        boxes[corner * 2 + axis] = Math.min(a, b, c);
        boxes[corner * 2 + axis + 3] = Math.max(a, b, c);
      }
    }
  });
  return boxes;
}

/** A copy of runs of `size` numbers, in the given order. */
export function* reordered<Values extends Float32Array | Uint32Array>(values: Values, size: number, order: Uint32Array): Steps<Values> {
  const result = new (values.constructor as new (length: number) => Values)(order.length * size);
  yield* inChunks(order.length, (from, to) => {
    for (let item = from; item < to; item++) for (let i = 0; i < size; i++) result[item * size + i] = values[order[item] * size + i];
  });
  return result;
}
