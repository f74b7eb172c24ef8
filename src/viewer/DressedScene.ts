import { type Group, type Light, type Material, type Mesh, type MeshStandardMaterial, type Object3D, Scene, type Texture } from 'three';
import { isModelRoot } from '../react/loading/models';
import { PRESETS } from '../react/scene/presets';
import { presetLights, presetTexture } from '../react/scene/presetTexture';
import { PageColor } from './PageColor';
import type { Lighting } from './props';

const SURROUNDINGS = [
  'environment',
  'environmentIntensity',
  'environmentRotation',
  'background',
  'backgroundIntensity',
  'backgroundRotation',
  'backgroundBlurriness',
  'fog',
  'overrideMaterial',
] as const;

/** One studio serves every viewer. */
const studioUsers = new Set<DressedScene>();
let environment: Texture | undefined;
let softboxes: Group | undefined;

function emits(material: Material): boolean {
  const { emissive, emissiveIntensity = 1 } = material as Partial<MeshStandardMaterial>;
  return emissive !== undefined && emissiveIntensity * (emissive.r + emissive.g + emissive.b) > 0;
}

/** A hidden light counts: switching off a lamp should not switch on the studio. */
function declaresLight(object: Object3D): boolean {
  if (isModelRoot(object)) return false;
  const { material = [] } = object as Partial<Mesh>;
  return (object as Light).isLight || [material].flat().some(emits) || object.children.some(declaresLight);
}

/** What a viewer traces: the app's scene, which is left as it is, with the viewer's own lighting and background around it. */
export class DressedScene {
  private readonly stage = new Scene();
  private readonly pageColor = new PageColor();

  /** Runs `draw`, and says whether it rasterised the scene. */
  isRasterisedBy(draw: () => void): boolean {
    let rasterised = false;
    this.stage.onBeforeRender = () => void (rasterised = true);
    draw();
    return rasterised;
  }

  around(scene: Scene, lighting: Lighting, hideBackground: boolean, frame: Element | null): Scene {
    const { stage } = this;
    for (const name of SURROUNDINGS) Reflect.set(stage, name, scene[name]);
    if (hideBackground) stage.background = null;
    stage.userData.pageColor = scene.userData.pageColor ?? this.pageColor.behind(frame, scene);
    // Not through `add`, which would give the app's scene a parent.
    stage.children = [scene];

    if (lighting === 'studio' || (lighting === 'auto' && !scene.environment && !declaresLight(scene))) {
      studioUsers.add(this);
      if (scene.environment) stage.children.push((softboxes ??= presetLights(PRESETS.studio)));
      else stage.environment = environment ??= presetTexture(PRESETS.studio);
    }
    return stage;
  }

  /** Frees the studio's GPU memory if no other viewer uses it. */
  dispose(): void {
    if (studioUsers.delete(this) && studioUsers.size === 0) environment?.dispose();
  }
}
