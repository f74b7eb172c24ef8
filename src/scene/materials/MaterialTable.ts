import type { Material } from 'three';
import { mapRecord } from '../../layout/records';
import type { Heap } from '../Heap';
import { AtlasLayout } from './AtlasLayout';
import { isSrgb, writeMap } from './maps';
import { TracedMaterial } from './TracedMaterial';

/** The materials in use, with their maps and the two atlases that hold the textures. */
export class MaterialTable {
  readonly colorAtlas: AtlasLayout;
  readonly dataAtlas: AtlasLayout;
  private readonly materials = new Map<Material, TracedMaterial>();
  private readonly seen = new Set<TracedMaterial>();
  private readonly changed = new Set<TracedMaterial>();

  constructor(private readonly heap: Heap, maxAtlasSize: number) {
    this.colorAtlas = new AtlasLayout(maxAtlasSize);
    this.dataAtlas = new AtlasLayout(maxAtlasSize);
  }

  /** The material, up to date. */
  use(source: Material): TracedMaterial {
    let material = this.materials.get(source);
    if (!material) this.materials.set(source, (material = new TracedMaterial(source)));
    if (!this.seen.has(material)) {
      this.seen.add(material);
      if (material.refresh()) this.changed.add(material);
    }
    return material;
  }

  /** Holds a hidden mesh's textures in the atlases. */
  keep({ source }: TracedMaterial): void {
    if (this.materials.has(source)) this.use(source);
  }

  /** Ends a round: drops what it did not use, and writes the maps that changed. */
  commit(): void {
    const dropping = this.seen.size < this.materials.size;
    if (dropping) {
      for (const [source, material] of this.materials) {
        if (this.seen.has(material)) continue;
        this.heap.release(material.mapBlock);
        this.materials.delete(source);
      }
    }
    if (dropping || this.changed.size > 0) {
      const textures = [...this.seen].flatMap(({ maps }) => maps.map(({ texture }) => texture));
      const moved = [this.colorAtlas.update(textures.filter(isSrgb)), this.dataAtlas.update(textures.filter((texture) => !isSrgb(texture)))];
      for (const material of moved.includes(true) ? this.seen : this.changed) this.writeMaps(material);
    }
    this.seen.clear();
    this.changed.clear();
  }

  private writeMaps({ maps, mapBlock }: TracedMaterial): void {
    const address = this.heap.reserve(mapBlock, maps.length * mapRecord.texels);
    maps.forEach((map, i) => {
      const atlas = isSrgb(map.texture) ? this.colorAtlas : this.dataAtlas;
      writeMap(this.heap, address + i * mapRecord.texels, map, atlas.rectangleOf(map.texture));
    });
  }
}
