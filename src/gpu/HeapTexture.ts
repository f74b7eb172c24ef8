import { DataTexture, RGBAIntegerFormat, UnsignedIntType, type WebGLRenderer } from 'three';
import { HEAP } from '../layout/constants';
import type { Heap } from '../scene/Heap';

/** The scene's heap on the GPU. */
export class HeapTexture {
  texture: DataTexture | null = null;

  constructor(private readonly renderer: WebGLRenderer) {}

  /** Uploads the rows that changed, or all of a heap that grew. */
  update(heap: Heap): void {
    if (this.texture?.image.data !== heap.uints) {
      this.dispose();
      this.texture = new DataTexture(heap.uints, HEAP.WIDTH, heap.rows, RGBAIntegerFormat, UnsignedIntType);
    } else if (heap.dirtyRows.size > 0) {
      for (const row of heap.dirtyRows) this.texture.addUpdateRange(row * HEAP.WIDTH * 4, HEAP.WIDTH * 4);
    } else {
      return;
    }
    heap.dirtyRows.clear();
    this.texture.needsUpdate = true;
    // Now, since ranges added to a texture that was never uploaded would be all that it gets.
    this.renderer.initTexture(this.texture);
  }

  dispose(): void {
    this.texture?.dispose();
  }
}
