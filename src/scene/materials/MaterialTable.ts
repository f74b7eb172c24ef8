import { type Light, type Material, MeshBasicMaterial, type SpotLight, type Texture } from 'three';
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
  private readonly changed = new Set<TracedMaterial>();
  private used: TracedMaterial[] = [];
  private round = 0;

  constructor(private readonly heap: Heap, maxAtlasSize: number) {
    this.atlases = { colorAtlas: new AtlasLayout(maxAtlasSize), dataAtlas: new AtlasLayout(maxAtlasSize), floatAtlas: new AtlasLayout(maxAtlasSize) };
  }

  /** Catches up with the materials that the last round used, and with the lights' maps. Returns whether any changed. */
  refresh(lights: Light[]): boolean {
    for (const light of lights) this.slideOf(light);
    // Once, since the renderer may be a proxy.
    const { clipping: { clippingPlanes, localClippingEnabled }, meanOf } = this.device;
    const device = { clipping: { clippingPlanes, localClippingEnabled }, meanOf };
    for (const material of this.used) if (material.refresh(device)) this.changed.add(material);
    return this.changed.size > 0;
  }

  /** Begins a round, which says anew what is used. */
  begin(): void {
    this.round++;
    this.used = [];
  }

  use(source: Material): TracedMaterial {
    let material = this.materials.get(source);
    if (!material) {
      this.materials.set(source, (material = new TracedMaterial(source)));
      material.refresh(this.device);
      this.changed.add(material);
    }
    if (material.round !== this.round) this.used.push(material);
    material.round = this.round;
    return material;
  }

  /** Like `use`, for the map that a spot light projects. Null if it has none. */
  useSlide(light: Light): TracedMaterial | null {
    const slide = this.slideOf(light);
    return slide && this.use(slide);
  }

  /** Holds a hidden mesh's textures in the atlases. */
  keep({ source }: TracedMaterial): void {
    if (this.materials.has(source)) this.use(source);
  }

  /** Ends a round: drops what it did not use, and writes the maps that changed. */
  commit(): void {
    const dropping = this.used.length < this.materials.size;
    if (dropping) {
      for (const [source, material] of this.materials) {
        if (material.round === this.round) continue;
        this.heap.release(material.mapBlock);
        this.materials.delete(source);
        this.changed.delete(material);
      }
    }
    if (dropping || this.changed.size > 0) {
      const textures: Texture[] = [];
      for (const { maps } of this.used) for (const { texture } of maps) textures.push(texture);
      const moved = ATLAS_NAMES.map((name) => this.atlases[name].update(textures.filter((texture) => atlasOf(texture) === name)));
      for (const material of moved.includes(true) ? this.used : this.changed) this.writeMaps(material);
    }
    this.changed.clear();
  }

  private slideOf(light: Light): Material | null {
    const { map } = light as Partial<SpotLight>;
    if (!map) return null;
    const slide = this.slides.get(light) ?? new MeshBasicMaterial();
    this.slides.set(light, Object.assign(slide, { map }));
    return slide;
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
