import type { InstancedMesh, Material, Mesh, Object3D, SkinnedMesh, SpotLight } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { type Check, checkValues, oneOf } from '../../state/checks';
import type { ModelFile } from './ModelFile';
import { type MaterialOverride, OwnMaterial } from './OwnMaterial';
import type { Wardrobe } from './variants';

/** What a model holds. The nodes and materials are this instance's own. */
export interface ModelContents {
  /** The names that `variant` accepts. */
  variants: string[];
  /** By name, those of every variant included. */
  materials: Record<string, Material>;
  /** By name. */
  nodes: Record<string, Object3D>;
}

export interface Look {
  variant?: string;
  materials?: Record<string, MaterialOverride | undefined>;
}

function flatten(root: Object3D): Object3D[] {
  const objects: Object3D[] = [];
  root.traverse((object) => objects.push(object));
  return objects;
}

const byName = <T extends { name: string }>(all: T[]) => Object.fromEntries(all.filter(({ name }) => name).map((each) => [each.name, each]));
const among = (names: string[]): Check => (names.length ? oneOf(names) : { allowed: 'left out, because the file names none', accepts: () => false });

/** One showing of a file. It has its own nodes, skeletons and materials, and shares the geometry and textures. */
export class ModelInstance {
  readonly root: Object3D;
  readonly contents: ModelContents;
  private readonly objects: Object3D[];
  private readonly materials: Map<Material, OwnMaterial>;
  private readonly wardrobes = new Map<Mesh, Wardrobe>();
  private variant?: string;

  constructor(file: ModelFile) {
    this.root = clone(file.scene);
    this.objects = flatten(this.root);
    this.materials = new Map([...file.materials].map((material) => [material, new OwnMaterial(material)]));
    const originals = flatten(file.scene);
    originals.forEach((original, index) => {
      const copy = this.objects[index];
      const wardrobe = file.wardrobes.get(original);
      if (wardrobe) this.wardrobes.set(copy as Mesh, wardrobe);
      // A cloned light aims at a target outside the graph, which would not move with the model.
      const { target } = original as Partial<SpotLight>;
      if (target) (copy as SpotLight).target = this.objects[originals.indexOf(target)];
    });
    this.wear(undefined);
    this.contents = {
      variants: [...file.variants],
      materials: byName([...this.materials.values()].map(({ material }) => material)),
      nodes: byName(this.objects),
    };
  }

  /** Throws for a name that the file lacks, listing those that it has, or for a bad value. */
  check(owner: string, { variant, materials = {} }: Look): void {
    checkValues(owner, { variant }, { variant: among(this.contents.variants) });
    const isMaterial = among(Object.keys(this.contents.materials));
    for (const name of Object.keys(materials)) checkValues(`${owner}: in \`materials\``, { name }, { name: isMaterial });
    for (const own of this.materials.values()) own.check(`${owner}: material '${own.material.name}'`, materials[own.material.name] ?? {});
  }

  /** Takes a look that has passed `check`. Returns whether anything changed. */
  dress({ variant, materials = {} }: Look): boolean {
    let changed = variant !== this.variant;
    if (changed) this.wear(variant);
    for (const own of this.materials.values()) changed = own.override(materials[own.material.name] ?? {}) || changed;
    return changed;
  }

  dispose(): void {
    for (const { material } of this.materials.values()) material.dispose();
    for (const object of this.objects) {
      (object as Partial<SkinnedMesh>).skeleton?.dispose();
      if ((object as InstancedMesh).isInstancedMesh) (object as InstancedMesh).dispose();
    }
  }

  private wear(variant: string | undefined): void {
    this.variant = variant;
    for (const [mesh, { usual, byVariant }] of this.wardrobes) {
      mesh.material = this.materials.get((variant !== undefined && byVariant.get(variant)) || usual)!.material;
    }
  }
}
