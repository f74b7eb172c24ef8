import type { Camera, Layers, Light, LOD, Mesh, MeshBasicMaterial, MeshPhysicalMaterial, Object3D } from 'three';
import type { Fog } from '../objects/Fog';
import type { ShadowCatcher } from '../objects/ShadowCatcher';
import type { Warn } from './warnings';

/** drei's ContactShadows carries no flag. It is a clear, unlit plane that shows what the camera beside it has drawn. */
function isContactShadow({ material, parent }: Mesh): boolean {
  const { isMeshBasicMaterial, transparent, map } = material as Partial<MeshBasicMaterial>;
  return Boolean(isMeshBasicMaterial && transparent && map?.isRenderTargetTexture && parent?.children.length === 2 && 'isOrthographicCamera' in parent.children[1]);
}

/** Why a mesh's triangles cannot be known, if they cannot. */
function obstacleOf({ geometry }: Mesh): string | null {
  if ('isInstancedBufferGeometry' in geometry) return 'its shader places its instances';
  const { index, attributes: { position } } = geometry;
  return (position && 'isGLBufferAttribute' in position) || (index && 'isGLBufferAttribute' in index) ? 'its vertices are only on the GPU' : null;
}

const isSolidGlass = ({ material }: Mesh) => ([material].flat() as MeshPhysicalMaterial[]).some((each) => each?.transmission > 0 && each.thickness > 0);

export interface Collected {
  meshes: Mesh[];
  lights: Light[];
  catcher?: ShadowCatcher;
  fogs: Fog[];
  /** Meshes that only give a fog its shape. They are not among `meshes`. */
  hollow: Set<Mesh>;
}

/** The meshes, lights, fogs and shadow catcher that a camera with these layers shows. Warns of what it would show and the tracer cannot. */
export function collectObjects(root: Object3D, layers: Layers, camera: Camera | null, warn: Warn): Collected {
  const meshes: Mesh[] = [];
  const lights: Light[] = [];
  const fogs: Fog[] = [];
  let catcher: ShadowCatcher | undefined;
  root.traverseVisible((object) => {
    if (!object.layers.test(layers)) return;
    if ('isLight' in object) return void lights.push(object as Light);
    if ('isScatteringFog' in object) return void fogs.push(object as Fog);
    if ('isShadowCatcher' in object) {
      if (catcher) warn('unsupported-object', object, 'is left out: a scene has one shadow catcher.');
      catcher ??= object as ShadowCatcher;
    }
    // As a raster frame does. Otherwise all levels would show at once.
    if (camera && 'isLOD' in object && (object as LOD).autoUpdate) (object as LOD).update(camera);
    if ('isPoints' in object || 'isLine' in object || 'isSprite' in object) return warn('unsupported-object', object, 'is left out: only meshes can be traced.');
    if (!('isMesh' in object) || isContactShadow(object as Mesh)) return;
    const obstacle = obstacleOf(object as Mesh);
    if (obstacle) warn('unsupported-object', object, `is left out: ${obstacle}.`);
    else meshes.push(object as Mesh);
  });
  const hollow = new Set(fogs.map(({ parent }) => parent as Mesh | null).filter((parent): parent is Mesh => Boolean(parent?.isMesh && !isSolidGlass(parent))));
  return { meshes: hollow.size > 0 ? meshes.filter((mesh) => !hollow.has(mesh)) : meshes, lights, catcher, fogs, hollow };
}
