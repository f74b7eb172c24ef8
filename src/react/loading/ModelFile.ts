import { type Material, type Mesh, MeshPhysicalMaterial, type Object3D, type Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { lendDecoders } from './decoders';
import { ModelInstance } from './ModelInstance';
import { loadWardrobes, variantNames, type Wardrobe } from './variants';

/** With its defaults a physical material looks like a standard one, and an override can then add sheen or a clear coat to any. */
const ALL_PHYSICAL = { name: 'physical', getMaterialType: () => MeshPhysicalMaterial };

/** The loader takes whatever is not a GLB for JSON, and reads past the end of a GLB that is cut short. */
function explain(cause: unknown): never {
  if (cause instanceof SyntaxError) throw new Error('it is not glTF, or is cut short. A server may have sent a web page in its place.', { cause });
  if (cause instanceof RangeError) throw new Error('it is cut short or damaged.', { cause });
  throw cause;
}

/** A parsed glTF file. It is never shown itself, and owns the geometry and textures that its instances share. */
export class ModelFile {
  readonly materials: Set<Material>;

  private constructor(
    readonly scene: Object3D,
    readonly variants: string[],
    readonly wardrobes: Map<Object3D, Wardrobe>,
  ) {
    this.materials = new Set([...wardrobes.values()].flatMap(({ usual, byVariant }) => [usual, ...byVariant.values()]));
  }

  static async load(url: string): Promise<ModelFile> {
    const loader = new GLTFLoader().register(() => ALL_PHYSICAL);
    let returnDecoders: () => void;
    return new Promise<ModelFile>((resolve, reject) => {
      returnDecoders = lendDecoders(loader, reject);
      ModelFile.read(loader, url).then(resolve, reject);
    }).finally(() => returnDecoders());
  }

  private static async read(loader: GLTFLoader, url: string): Promise<ModelFile> {
    const { scene, parser } = await loader.loadAsync(url).catch(explain);
    if (!scene) throw new Error('it holds no scene.');
    return new ModelFile(scene, variantNames(parser), await loadWardrobes(scene, parser));
  }

  instantiate(): ModelInstance {
    return new ModelInstance(this);
  }

  dispose(): void {
    for (const mesh of this.wardrobes.keys()) (mesh as Mesh).geometry.dispose();
    for (const material of this.materials) {
      for (const value of Object.values(material) as (Texture | null)[]) if (value?.isTexture) value.dispose();
    }
  }
}
