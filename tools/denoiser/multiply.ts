/** A matrix, with the steps from one row and from one column to the next. */
export type Matrix = [data: Float32Array, rowStep: number, columnStep: number];

/** Adds `left` times `right` to `sum`. Four rows by four columns at a time, which stay in registers; so both must be multiples of four. */
export function addProduct(sum: Float32Array, [left, leftRow, leftStep]: Matrix, [right, rightStep, rightColumn]: Matrix, rows: number, inner: number, columns: number) {
  for (let row = 0; row < rows; row += 4) {
    for (let column = 0; column < columns; column += 4) {
      let s00 = 0, s01 = 0, s02 = 0, s03 = 0, s10 = 0, s11 = 0, s12 = 0, s13 = 0;
      let s20 = 0, s21 = 0, s22 = 0, s23 = 0, s30 = 0, s31 = 0, s32 = 0, s33 = 0;
      for (let k = 0, l = row * leftRow, r = column * rightColumn; k < inner; k++, l += leftStep, r += rightStep) {
        const r0 = right[r], r1 = right[r + rightColumn], r2 = right[r + 2 * rightColumn], r3 = right[r + 3 * rightColumn];
        let x = left[l];
        s00 += x * r0; s01 += x * r1; s02 += x * r2; s03 += x * r3;
        x = left[l + leftRow];
        s10 += x * r0; s11 += x * r1; s12 += x * r2; s13 += x * r3;
        x = left[l + 2 * leftRow];
        s20 += x * r0; s21 += x * r1; s22 += x * r2; s23 += x * r3;
        x = left[l + 3 * leftRow];
        s30 += x * r0; s31 += x * r1; s32 += x * r2; s33 += x * r3;
      }
      const at = row * columns + column;
      addFour(sum, at, s00, s01, s02, s03);
      addFour(sum, at + columns, s10, s11, s12, s13);
      addFour(sum, at + 2 * columns, s20, s21, s22, s23);
      addFour(sum, at + 3 * columns, s30, s31, s32, s33);
    }
  }
}

function addFour(sum: Float32Array, at: number, a: number, b: number, c: number, d: number) {
  sum[at] += a;
  sum[at + 1] += b;
  sum[at + 2] += c;
  sum[at + 3] += d;
}
