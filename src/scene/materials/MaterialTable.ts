import { type Light, type Material, MeshBasicMaterial, type SpotLight } from 'three';
import { mapRecord } from '../../layout/records';
import type { Heap } from '../Heap';
import { AtlasLayout } from './AtlasLayout';
import { ATLAS_NAMES, type AtlasName, atlasOf, writeMap } from './maps';
import { type Device, TracedMaterial } from './TracedMaterial';

/** The materials in use, with their maps and the atlases that hold the textures. */
export class MaterialTable {
  readonly atlases: Record<AtlasName, AtlasLayout>;
  device: Device = { clipping: { clippingPlanes: [], localClippingEnabled: false }, meanOf: () => 1 };
  /** Materials that carry spot lights' maps into the atlases. */
  private readonly slides = new WeakMap<Light, MeshBasicMaterial>();
  private readonly materials = new Map<Material, TracedMaterial>();
  private readonly seen = new Set<TracedMaterial>();
  private readonly changed = new Set<TracedMaterial>();

  constructor(private readonly heap: Heap, maxAtlasSize: number) {
    this.atlases = { colorAtlas: new AtlasLayout(maxAtlasSize), dataAtlas: new AtlasLayout(maxAtlasSize), floatAtlas: new AtlasLayout(maxAtlasSize) };
  }

  /** The material, up to date. */
  use(source: Material): TracedMaterial {
    let material = this.materials.get(source);
    if (!material) this.materials.set(source, (material = new TracedMaterial(source)));
    if (!this.seen.has(material)) {
      this.seen.add(material);
      if (material.refresh(this.device)) this.changed.add(material);
    }
    return material;
  }

  /** Like `use`, for the map that a spot light projects. Null if it has none. */
  useSlide(light: Light): TracedMaterial | null {
    const { map } = light as Partial<SpotLight>;
    if (!map) return null;
    const slide = this.slides.get(light) ?? new MeshBasicMaterial();
    this.slides.set(light, Object.assign(slide, { map }));
    return this.use(slide);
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
      const moved = ATLAS_NAMES.map((name) => this.atlases[name].update(textures.filter((texture) => atlasOf(texture) === name)));
      for (const material of moved.includes(true) ? this.seen : this.changed) this.writeMaps(material);
    }
    this.seen.clear();
    this.changed.clear();
  }

  private writeMaps({ maps, mapBlock, planes }: TracedMaterial): void {
    const mapTexels = maps.length * mapRecord.texels;
    const address = this.heap.reserve(mapBlock, mapTexels + planes.length);
    maps.forEach((map, i) => {
      writeMap(this.heap, address + i * mapRecord.texels, map, this.atlases[atlasOf(map.texture)].rectangleOf(map.texture), maps[i + 1]);
    });
    planes.forEach(({ normal, constant }, i) => this.heap.floats.set([...normal, constant], (address + mapTexels + i) * 4));
  }
}
