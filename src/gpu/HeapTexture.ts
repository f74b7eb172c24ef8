import { DataTexture, RGBAIntegerFormat, UnsignedIntType, type WebGLRenderer } from 'three';
import { HEAP } from '../layout/constants';
import type { Heap } from '../scene/Heap';
import { gpuIdle } from './fence';

/** 8 MB. */
const MOST_ROWS_AT_ONCE = 256;

/** The scene's heap on the GPU. */
export class HeapTexture {
  texture: DataTexture | null = null;
  /** A large upload blocks the page if the GPU is busy, as with a compile or the upload before, so each waits its turn. */
  private turn: 'none' | 'awaited' | 'come' = 'none';

  constructor(private readonly renderer: WebGLRenderer) {}

  /** Uploads rows that changed. Of very many it takes some, and leaves the rest dirty for later calls. */
  update(heap: Heap): void {
    const { dirtyRows } = heap;
    if (this.turn === 'awaited') return;
    if (this.turn === 'none' && dirtyRows.size > MOST_ROWS_AT_ONCE) return this.awaitTurn();
    this.turn = 'none';
    if (this.texture?.image.data !== heap.uints) {
      this.dispose();
      this.texture = new DataTexture(heap.uints, HEAP.WIDTH, heap.rows, RGBAIntegerFormat, UnsignedIntType);
    } else if (dirtyRows.size === 0) {
      return;
    }
    for (const row of [...dirtyRows].slice(0, MOST_ROWS_AT_ONCE)) {
      this.texture.addUpdateRange(row * HEAP.WIDTH * 4, HEAP.WIDTH * 4);
      dirtyRows.delete(row);
    }
    this.texture.needsUpdate = true;
    this.renderer.initTexture(this.texture);
    if (dirtyRows.size > 0) this.awaitTurn();
  }

  dispose(): void {
    this.texture?.dispose();
  }

  private awaitTurn(): void {
    this.turn = 'awaited';
    void gpuIdle(this.renderer).then(() => (this.turn = 'come'));
  }
}
