import { DataTexture, RGBAIntegerFormat, UnsignedIntType, type WebGLRenderer } from 'three';
import { HEAP } from '../layout/constants';
import type { Heap } from '../scene/Heap';
import { gpuIdle } from './fence';

/** 8 MB. */
const MOST_ROWS_AT_ONCE = 256;

/** The scene's heap on the GPU. */
export class HeapTexture {
  texture: DataTexture | null = null;
  private isGpuBehind = false;

  constructor(private readonly renderer: WebGLRenderer) {}

  /** Uploads rows that changed. Of very many it takes some, and leaves the rest dirty for later calls. */
  update(heap: Heap): void {
    const { dirtyRows } = heap;
    if (this.isGpuBehind) return;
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
    if (dirtyRows.size === 0) return;
    // An upload blocks the page once the browser's buffer for them is full.
    this.isGpuBehind = true;
    void gpuIdle(this.renderer).then(() => (this.isGpuBehind = false));
  }

  dispose(): void {
    this.texture?.dispose();
  }
}
