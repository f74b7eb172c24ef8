import { SPACINGS } from '../../src/gpu/denoiserShape';

/** Taps that leave the picture read zeros from it. */
const MARGIN = Math.max(...SPACINGS);

/** Where pictures of one size lie in a kernel's memory: a plane for each channel, with a margin. All counts are of floats. */
export class Layout {
  readonly stride: number;
  readonly plane: number;

  constructor(readonly size: number) {
    if (size % 4) throw new RangeError(`Kernels take four pixels at a time, so a picture cannot be ${size} wide.`);
    this.stride = size + MARGIN;
    this.plane = this.stride * (size + 2 * MARGIN + 1);
  }

  rowStart(y: number): number {
    return (y + MARGIN) * this.stride + MARGIN;
  }

  /** `planes` has no margins. */
  write(floats: Float32Array, buffer: number, planes: Float32Array): void {
    this.eachRow(buffer, planes, (at, row) => floats.set(row, at));
  }

  read(floats: Float32Array, buffer: number, channels: number): Float32Array {
    const planes = new Float32Array(channels * this.size ** 2);
    this.eachRow(buffer, planes, (at, row) => row.set(floats.subarray(at, at + row.length)));
    return planes;
  }

  private eachRow(buffer: number, planes: Float32Array, visit: (at: number, row: Float32Array) => void): void {
    const { size, plane } = this;
    for (let i = 0; i * size < planes.length; i++) visit(buffer + Math.floor(i / size) * plane + this.rowStart(i % size), planes.subarray(i * size, (i + 1) * size));
  }
}
