import { type Camera, DataTexture, type Scene, UniformsLib, type WebGLRenderer } from 'three';
import { GlassTargets } from './GlassTargets';

const TABLE_NAMES = ['LTC_FLOAT_1', 'LTC_HALF_1'];

/** three's own picture of the scene, for while there is no traced one. */
export class RasterPreview {
  readonly glassTargets = new GlassTargets();
  /**
   * three lights nothing by area lights until an app installs 300 kB of tables. Their diffuse light needs none,
   * so an identity matrix stands in for the length of one draw.
   */
  private readonly identityTable = new DataTexture(new Uint8Array([255, 0, 0, 255]));

  constructor(private readonly renderer: WebGLRenderer) {
    this.identityTable.needsUpdate = true;
  }

  show(scene: Scene, camera: Camera): void {
    const tables = UniformsLib as unknown as Record<string, unknown>;
    const missing = TABLE_NAMES.filter((name) => !tables[name]);
    for (const name of missing) tables[name] = this.identityTable;
    try {
      this.glassTargets.watch(this.renderer, () => this.renderer.render(scene, camera));
    } finally {
      for (const name of missing) delete tables[name];
    }
  }

  dispose(): void {
    this.identityTable.dispose();
    this.glassTargets.dispose();
  }
}
