import { HEAP } from '../layout/constants';
import type { Texels } from '../layout/defineRecord';

/** A run of texels that one owner fills. */
export class Block {
  address = 0;
  size = 0;
}

/** Room to grow, as a share of what is needed. A large heap has less, since there the waste would matter. */
const withSlack = (rows: number) => rows + Math.ceil(Math.max(Math.min(rows / 4, 64), rows / 16));
/** Mesa compiles a shader again when the height of one of its textures becomes, or ceases to be, a power of two. */
const notPowerOfTwo = (rows: number): number => (rows & (rows - 1) ? rows : notPowerOfTwo(rows + 1));
/** A heap of fewer rows, 8 MB, is not worth shrinking. */
const LEAST_ROWS_TO_SHRINK = 256;

/** The texels of the scene's one data texture, handed out in blocks. Address 0 is kept empty, and means "none". */
export class Heap implements Texels {
  uints = new Uint32Array(notPowerOfTwo(1) * HEAP.WIDTH * 4);
  floats = new Float32Array(this.uints.buffer);
  /** Rows written since they were last uploaded. */
  readonly dirtyRows = new Set<number>();
  /** In order of address. */
  private gaps: Block[] = [];
  private end = 2 * HEAP.PART_ALIGNMENT;

  constructor(readonly maxRows: number) {}

  get rows(): number {
    return this.uints.length / (4 * HEAP.WIDTH);
  }

  /** Makes `block` hold `texels`, in place if it can, and marks it for upload. The arrays may be replaced. */
  reserve(block: Block, texels: number): number {
    const size = Math.ceil(texels / HEAP.PART_ALIGNMENT) * HEAP.PART_ALIGNMENT;
    if (size !== block.size) {
      this.release(block);
      block.address = size > 0 ? this.allocate(size) : 0;
      block.size = size;
    }
    this.touch(block);
    return block.address;
  }

  touch({ address, size }: Block): void {
    for (let row = address >> HEAP.WIDTH_BITS; size > 0 && row <= (address + size - 1) >> HEAP.WIDTH_BITS; row++) this.dirtyRows.add(row);
  }

  release(block: Block): void {
    if (block.size === 0) return;
    const freed = { ...block };
    block.address = block.size = 0;
    let index = this.firstGapAfter(freed.address);
    if (this.gaps[index]?.address === freed.address + freed.size) freed.size += this.gaps.splice(index, 1)[0].size;
    const before = this.gaps[index - 1];
    if (before && before.address + before.size === freed.address) {
      this.gaps.splice(--index, 1);
      freed.address = before.address;
      freed.size += before.size;
    }
    if (freed.address + freed.size === this.end) this.end = freed.address;
    else this.gaps.splice(index, 0, freed);
  }

  /** Grows once for blocks of `texels` in all that are about to be reserved, where each in turn would copy the heap. */
  makeRoom(texels: number): void {
    const free = this.gaps.reduce((sum, { size }) => sum + size, 0);
    const rows = Math.ceil((this.end - free + texels) / HEAP.WIDTH);
    if (rows > this.rows && rows <= this.maxRows) this.resize(rows);
  }

  /** Gives back the memory of a heap that has become mostly empty. */
  shrink(): void {
    const rows = Math.ceil(this.end / HEAP.WIDTH);
    if (this.rows >= LEAST_ROWS_TO_SHRINK && rows < this.rows / 2) this.resize(rows);
  }

  private firstGapAfter(address: number): number {
    let [low, high] = [0, this.gaps.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.gaps[middle].address > address) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  private resize(rows: number): void {
    const resized = new Uint32Array(Math.min(notPowerOfTwo(withSlack(rows)), this.maxRows) * HEAP.WIDTH * 4);
    resized.set(this.uints.subarray(0, this.end * 4));
    this.uints = resized;
    this.floats = new Float32Array(resized.buffer);
    this.dirtyRows.clear();
    this.touch({ address: 0, size: this.end });
  }

  private allocate(size: number): number {
    const index = this.gaps.findIndex((gap) => gap.size >= size);
    if (index >= 0) {
      const gap = this.gaps[index];
      gap.address += size;
      gap.size -= size;
      if (gap.size === 0) this.gaps.splice(index, 1);
      return gap.address - size;
    }
    const rows = Math.ceil((this.end + size) / HEAP.WIDTH);
    if (rows > this.maxRows) {
      throw new RangeError(`The scene needs more than the ${(this.maxRows * HEAP.WIDTH) >> 16} MB of geometry and lights that this device can hold.`);
    }
    if (rows > this.rows) this.resize(rows);
    this.end += size;
    return this.end - size;
  }
}
