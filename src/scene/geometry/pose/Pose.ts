import type { BufferGeometry, Material, Mesh } from 'three';
import { Download, Lazy } from '../../../state/Lazy';
import { Snapshot } from '../../Snapshot';
import { inChunks, type Steps, WAITING } from '../../steps';
import type { Triangles } from '../TriangleSet';
import { areFinite } from '../vertices';
import { isDisplacing, isMorphed, isSkinned, noteDisplacement, noteMorphs, noteSkin } from './signs';

const deformers = /* @__PURE__ */ new Lazy(() => import('./deform'));

function* loadDeformers(): Steps<NonNullable<typeof deformers.value>> {
  const download = new Download(deformers, 'posed meshes');
  while (!download.poll()) yield WAITING;
  return deformers.value!;
}

export const hasPose = (mesh: Mesh, material: Material) => isMorphed(mesh) || isSkinned(mesh) || isDisplacing(material);

/** What three's vertex shader does to one mesh's vertices before it places them. */
export class Pose {
  /** Rises whenever the pose changes. */
  version = 0;
  hasUnreadableMap = false;
  private readonly snapshot = new Snapshot();

  constructor(private readonly mesh: Mesh, private material: Material) {}

  /** Returns whether the pose changed. */
  notice(material = this.material): boolean {
    const { mesh, snapshot } = this;
    this.material = material;
    if (isMorphed(mesh)) noteMorphs(snapshot, mesh);
    if (isSkinned(mesh)) noteSkin(snapshot, mesh);
    if (isDisplacing(material)) noteDisplacement(snapshot, material);
    const changed = snapshot.changed();
    if (changed) this.version++;
    return changed;
  }

  /** The same triangles and tree, with new arrays for what the pose changes. */
  *apply(geometry: BufferGeometry, rest: Triangles): Steps<Triangles> {
    const { displace, morph, skin } = yield* loadDeformers();
    const { mesh, material } = this;
    let { vertices } = rest;
    if (isMorphed(mesh)) vertices = yield* morph(vertices, rest.picks, geometry, [...mesh.morphTargetInfluences!]);
    if (isSkinned(mesh)) vertices = yield* skin(vertices, rest.picks, mesh);
    const displaced = isDisplacing(material) ? yield* displace(vertices, material) : vertices;
    this.hasUnreadableMap = displaced === null;
    vertices = displaced ?? vertices;

    const { position } = vertices;
    if (position !== rest.vertices.position && !(yield* areFinite(position))) {
      // One bad bone must not spoil the boxes of the whole tree.
      yield* inChunks(position.length, (from, to) => {
        for (let i = from; i < to; i++) if (!Number.isFinite(position[i])) position[i] = rest.vertices.position[i];
      });
    }
    // Vertices that were alike at rest may have been turned apart.
    return { ...rest, vertices, welding: null };
  }
}
