import { Matrix3, type Scene, type Texture } from 'three';
import { isPanorama } from '../../scene/surroundings';

/** A scene as one tile sees it. A flat background image fills whatever is drawn, so each tile must be given only its own part. */
export class TiledScene {
  readonly scene: Scene;
  private readonly image?: Texture;
  private readonly whole = new Matrix3();

  constructor(original: Scene) {
    const { background } = original;
    this.scene = original;
    if (!background || !('isTexture' in background) || isPanorama(background) || background.isRenderTargetTexture) return;
    this.image = Object.assign(background.clone(), { matrixAutoUpdate: false });
    if (background.matrixAutoUpdate) this.image.updateMatrix();
    this.whole.copy(this.image.matrix);
    this.scene = Object.assign(Object.create(original), { background: this.image });
  }

  /** Moves to the tile whose lower left corner and size are these shares of the whole. */
  crop(x: number, y: number, width: number, height: number): void {
    this.image?.matrix.set(width, 0, x, 0, height, y, 0, 0, 1).premultiply(this.whole);
  }

  dispose(): void {
    this.image?.dispose();
  }
}
