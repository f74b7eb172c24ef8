import type { SkinnedMesh } from 'three';
import { inChunks, type Steps } from '../../steps';
import { readAttribute } from '../attributes';
import { SIZES, type Vertices } from '../vertices';
import { boneMatrix } from './signs';

export function* skin(rest: Vertices, picks: Uint32Array, mesh: SkinnedMesh): Steps<Vertices> {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  const matrices = Float64Array.from(mesh.skeleton.bones.flatMap((_, bone) => [...boneMatrix(mesh, bone)]));
  const bones = yield* readAttribute(skinIndex, picks, 4);
  const weights = yield* readAttribute(skinWeight, picks, 4);

  const posed = { ...rest };
  // As in three, normals go through the same matrix as tangents, and not through its inverse transpose.
  const columns = (['position', 'normal', 'tangent'] as const).flatMap((name) => {
    const source = rest[name];
    return source ? [{ source, target: (posed[name] = new Float32Array(source.length)), size: SIZES[name], w: name === 'position' ? 1 : 0 }] : [];
  });
  const m = new Float64Array(16);
  yield* inChunks(picks.length, (from, to) => {
    for (let vertex = from; vertex < to; vertex++) {
      m.fill(0);
      for (let k = vertex * 4; k < vertex * 4 + 4; k++) {
        const first = bones[k] * 16;
        if (weights[k] !== 0 && first < matrices.length) for (let i = 0; i < 15; i++) m[i] += weights[k] * matrices[first + i];
      }
      for (const { source, target, size, w } of columns) {
        const at = vertex * size;
        for (let i = 0; i < 3; i++) target[at + i] = m[i] * source[at] + m[i + 4] * source[at + 1] + m[i + 8] * source[at + 2] + m[i + 12] * w;
        if (size === 4) target[at + 3] = source[at + 3];
      }
    }
  });
  return posed;
}
