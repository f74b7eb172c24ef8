import type { BatchedMesh, DataTexture, InstancedMesh, Mesh } from 'three';
import { Snapshot } from '../Snapshot';
import { startsAlike } from './attributes';

export const isInstanced = (mesh: Mesh): mesh is InstancedMesh => 'isInstancedMesh' in mesh;
export const isBatched = (mesh: Mesh): mesh is BatchedMesh => 'isBatchedMesh' in mesh;

/** BatchedMesh has no public way to list its instances but to catch an error for each deleted one. */
interface BatchInternals {
  _instanceInfo: { active: boolean; visible: boolean; geometryIndex: number }[];
  _matricesTexture: DataTexture;
  _colorsTexture: DataTexture | null;
}

/** Longer arrays are compared only when flagged with `needsUpdate`, as raster needs them to be. */
const MOST_COMPARED_UNFLAGGED = 2 ** 16;

/** A copy of the start of an app's array. By value, since drei flags its instances as changed in every frame. */
class Mirror {
  values = new Float32Array(0);
  private readonly flags = new Snapshot();

  /** Returns whether the values changed. */
  follow(source: Float32Array | undefined, length: number, version = 0): boolean {
    const flagged = this.flags.value(source).number(length).number(version).changed();
    if (!flagged && length > MOST_COMPARED_UNFLAGGED) return false;
    if (this.values.length === length && (!source || startsAlike(this.values, source))) return false;
    if (this.values.length !== length) this.values = new Float32Array(length);
    if (source) this.values.set(source.subarray(0, length));
    return true;
  }
}

/** The instances of an InstancedMesh or a BatchedMesh. */
export class Copies {
  /** Rises whenever anything below changes. */
  version = 0;
  count = 0;
  readonly matrices = new Mirror();
  /** Empty if they have no colours. */
  readonly colors = new Mirror();
  colorSize = 3;
  /** Of a batch: the visible instances of each geometry that has any instance. */
  byGeometry: (number[] | undefined)[] = [];
  private readonly roster = new Snapshot();

  constructor(private readonly mesh: InstancedMesh | BatchedMesh) {}

  get hasAlpha(): boolean {
    return this.colorSize === 4 && this.colors.values.some((value, i) => i % 4 === 3 && value < 1);
  }

  notice(): void {
    const { mesh } = this;
    const changes = isInstanced(mesh) ? this.followInstances(mesh) : this.followBatch(mesh as unknown as BatchInternals);
    if (changes.includes(true)) this.version++;
  }

  private followInstances({ count, instanceMatrix, instanceColor }: InstancedMesh): boolean[] {
    this.count = Math.max(Math.floor(Math.min(count, instanceMatrix.count)), 0) || 0;
    this.colorSize = instanceColor?.itemSize ?? 3;
    return [
      this.matrices.follow(instanceMatrix.array as Float32Array, this.count * 16, instanceMatrix.version),
      this.colors.follow(instanceColor?.array as Float32Array, Math.min(this.count, instanceColor?.count ?? 0) * this.colorSize, instanceColor?.version),
    ];
  }

  private followBatch({ _instanceInfo: instances, _matricesTexture: matrices, _colorsTexture: colors }: BatchInternals): boolean[] {
    this.count = instances.length;
    this.colorSize = 4;
    for (const { active, visible, geometryIndex } of instances) this.roster.number(active ? 2 * geometryIndex + Number(visible) : -1);
    const regrouped = this.roster.changed();
    if (regrouped) {
      this.byGeometry = [];
      instances.forEach(({ active, visible, geometryIndex }, id) => {
        if (active) this.byGeometry[geometryIndex] ??= [];
        if (active && visible) this.byGeometry[geometryIndex]!.push(id);
      });
    }
    return [
      regrouped,
      this.matrices.follow(matrices.image.data as Float32Array, this.count * 16, matrices.version),
      this.colors.follow(colors?.image.data as Float32Array, colors ? this.count * 4 : 0, colors?.version),
    ];
  }
}
