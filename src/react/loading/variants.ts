import type { Material, Mesh, Object3D } from 'three';
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';

const EXTENSION = 'KHR_materials_variants';

interface Mapping {
  material: number;
  variants: number[];
}

/** The materials that one mesh, line or set of points can wear. */
export interface Wardrobe {
  usual: Material;
  byVariant: Map<string, Material>;
}

export function variantNames({ json }: GLTFParser): string[] {
  const variants: { name: string }[] = json.extensions?.[EXTENSION]?.variants ?? [];
  return variants.map(({ name }) => name);
}

/** Loads the materials of every variant, so that a switch has nothing to wait for. */
export async function loadWardrobes(scene: Object3D, parser: GLTFParser): Promise<Map<Object3D, Wardrobe>> {
  const names = variantNames(parser);
  const wardrobes = new Map<Object3D, Wardrobe>();
  const loads: Promise<void>[] = [];

  async function load(mesh: Mesh, { byVariant }: Wardrobe, { material, variants }: Mapping): Promise<void> {
    const dummy = Object.assign(Object.create(mesh) as Mesh, { material: (await parser.getDependency('material', material)) as Material });
    // three adapts a material to the geometry's tangents, colours and normals.
    parser.assignFinalMaterial(dummy);
    for (const index of variants) byVariant.set(names[index], dummy.material);
  }

  scene.traverse((object) => {
    const mesh = object as Mesh;
    if (!mesh.material) return;
    const wardrobe = { usual: mesh.material as Material, byVariant: new Map() };
    const mappings: Mapping[] = mesh.userData.gltfExtensions?.[EXTENSION]?.mappings ?? [];
    wardrobes.set(mesh, wardrobe);
    loads.push(...mappings.map((mapping) => load(mesh, wardrobe, mapping)));
  });
  await Promise.all(loads);
  return wardrobes;
}
