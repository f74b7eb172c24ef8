import { BackSide, FrontSide, type Material, type MeshPhysicalMaterial, NoBlending, NormalBlending, type Plane, type Texture } from 'three';
import { FLAG, SLOT, SMOOTH_ROUGHNESS } from '../../layout/constants';
import type { RecordValues } from '../../layout/defineRecord';
import type { Feature } from '../../layout/features';
import type { partRecord } from '../../layout/records';
import { Block } from '../Heap';
import { Snapshot } from '../Snapshot';
import { type Clipping, clippingPlanesOf } from './clipping';
import { atlasOf, mapsOf, type MapUse } from './maps';
import { noteMaterial } from './noteMaterial';
import { asPhysical, brightest, channels, within } from './physical';

/** Properties that change the raster picture and are not traced. */
const UNTRACED = ['wireframe'] as const;

function absorptionOf({ attenuationColor, attenuationDistance }: MeshPhysicalMaterial): number[] {
  return channels(attenuationColor, 1, 1).map((kept) => within(-Math.log(Math.max(kept, 1e-6)) / (attenuationDistance || Infinity), 0, 1e15));
}

/** What only the renderer knows. */
export interface Device {
  clipping: Clipping;
  /** A texture's mean brightness. */
  meanOf(texture: Texture): number;
}

/** What the tracer makes of one three.js material. */
export class TracedMaterial {
  /** Rises whenever anything below changes. */
  version = 0;
  values: RecordValues<typeof partRecord.fields> = {};
  flags = 0;
  maps: MapUse[] = [];
  planes: Plane[] = [];
  /** Holds the maps, then the clipping planes. */
  readonly mapBlock = new Block();
  features: Feature[] = [];
  /** What it gives off, if it lights the scene. */
  radiance: number[] | null = null;
  /** The mean of its emissive map. One that is mostly black must not draw shadow rays away from other lights. */
  glow = 1;
  untraced: string[] = [];
  /** The last round of its table that used it. */
  round = 0;

  private readonly snapshot = new Snapshot();
  private readonly glowMap = new Snapshot();

  constructor(readonly source: Material) {}

  /** Returns whether the material changed. */
  refresh({ clipping, meanOf }: Device): boolean {
    const { snapshot } = this;
    noteMaterial(snapshot, this.source);
    const { cutting, planes } = clippingPlanesOf(this.source, clipping);
    for (const { normal, constant } of planes) snapshot.number(normal.x).number(normal.y).number(normal.z).number(constant);
    if (!snapshot.number(cutting).changed()) return false;
    this.planes = planes;
    this.describe(asPhysical(this.source), 'isMeshBasicMaterial' in this.source, cutting);
    const glowMap = this.radiance && this.maps.find(({ slot }) => slot === SLOT.EMISSION)?.texture;
    if (this.glowMap.value(glowMap).number(glowMap?.version ?? 0).changed()) this.glow = glowMap ? within(meanOf(glowMap), 1e-6, 1e5) : 1;
    this.version++;
    return true;
  }

  private describe(material: MeshPhysicalMaterial, unlit: boolean, cuttingPlanes: number): void {
    const values = {
      color: channels(material.color),
      emission: channels(material.emissive, material.emissiveIntensity),
      roughness: within(material.roughness),
      metalness: within(material.metalness),
      transmission: within(material.transmission),
      ior: within(material.ior, 0.1, 1000),
      specularColor: channels(material.specularColor),
      specularIntensity: within(material.specularIntensity),
      sheenColor: channels(material.sheenColor, material.sheen, 1),
      sheenRoughness: within(material.sheenRoughness),
      clearcoat: within(material.clearcoat),
      clearcoatRoughness: within(material.clearcoatRoughness),
      absorption: absorptionOf(material),
      opacity: within(material.opacity),
      alphaTest: within(material.alphaTest),
      anisotropy: [Math.cos, Math.sin].map((component) => within(material.anisotropy) * component(material.anisotropyRotation || 0)),
      diffuseRoughness: within(material.diffuseRoughness),
      retroreflectivity: within(material.retroreflectivity),
      iridescence: within(material.iridescence),
      filmIor: within(material.iridescenceIOR, 1, 10),
      filmThicknesses: [material.iridescenceThicknessMinimum, material.iridescenceThicknessMaximum].map((nanometres) => within(nanometres, 0, 1e5)),
      dispersion: within(material.dispersion, 0, 100),
      cuttingPlanes,
      corneringPlanes: this.planes.length - cuttingPlanes,
    };
    this.values = values;
    this.maps = mapsOf(material);
    this.radiance = values.emission.some(Boolean) ? values.emission : null;
    this.untraced = UNTRACED.filter((name) => material[name]);
    if (material.blending !== NormalBlending && material.blending !== NoBlending) this.untraced.push('blending');

    const uses = (...slots: number[]) => this.maps.some(({ slot }) => slots.includes(slot));
    const mayBeClear = values.opacity < 1 || uses(SLOT.COLOR, SLOT.ALPHA) || material.vertexColors;
    const blended = mayBeClear && ((material.transparent && material.blending !== NoBlending) || material.alphaHash);
    const cutOut = mayBeClear && values.alphaTest > 0;
    const thin = !(material.thickness > 0);
    const glass = values.transmission > 0;
    const rough = values.roughness >= SMOOTH_ROUGHNESS || material.anisotropy > 0;
    const clear = glass && thin && !rough;
    // What raster draws last, or pulls toward the camera, is what shows where two surfaces coincide.
    const decal = blended || cutOut || (material.polygonOffset && material.polygonOffsetFactor + material.polygonOffsetUnits < 0);
    this.flags =
      (glass ? FLAG.GLASS : 0) | (glass && !thin ? FLAG.SOLID : 0) | (clear ? FLAG.CLEAR : 0) | (decal ? FLAG.DECAL : 0) |
      (material.side === BackSide ? 0 : FLAG.FRONT) | (material.side === FrontSide ? 0 : FLAG.BACK) |
      (material.flatShading ? 0 : FLAG.SMOOTH) | (material.vertexColors ? FLAG.VERTEX_COLORS : 0) |
      (thin ? FLAG.THIN : 0) | (unlit ? FLAG.UNLIT : 0) | (blended ? FLAG.BLENDED : 0) | (cutOut ? FLAG.CUT_OUT : 0);

    const specular = values.metalness > 0 || (values.specularIntensity > 0 && (values.transmission < 1 || uses(SLOT.TRANSMISSION)));
    const needs: Partial<Record<Feature, boolean>> = {
      CULLING: material.side === FrontSide || material.side === BackSide,
      ALPHA: blended || cutOut,
      DECALS: decal,
      CLIPPING: this.planes.length > 0,
      SPECULAR: specular,
      ROUGH_DIFFUSE: values.diffuseRoughness > 0,
      ANISOTROPY: specular && material.anisotropy > 0,
      RETROREFLECTION: specular && values.retroreflectivity > 0,
      IRIDESCENCE: values.iridescence > 0,
      ROUGH: ((specular || glass) && rough) || (values.clearcoat > 0 && values.clearcoatRoughness >= SMOOTH_ROUGHNESS),
      GLASS: glass,
      ROUGH_GLASS: glass && rough,
      CLEAR_GLASS: clear,
      SOLIDS: glass && !thin,
      DISPERSION: glass && !thin && values.dispersion > 0,
      ABSORPTION: glass && !thin && values.absorption.some(Boolean),
      SHEEN: material.sheen > 0 && brightest(material.sheenColor) > 0,
      CLEARCOAT: values.clearcoat > 0,
      EMISSION: unlit || this.radiance !== null,
      MAPS: this.maps.length > 0,
      FLOAT_MAPS: this.maps.some(({ texture }) => atlasOf(texture) === 'floatAtlas'),
      BUMP_MAPS: uses(SLOT.BUMP),
      NORMAL_MAPS: uses(SLOT.NORMAL, SLOT.OBJECT_NORMAL, SLOT.CLEARCOAT_NORMAL),
      EMISSIVE_MAPS: this.radiance !== null && uses(SLOT.EMISSION),
      UV_SETS: this.maps.some(({ texture }) => texture.channel > 0),
    };
    this.features = (Object.keys(needs) as Feature[]).filter((feature) => needs[feature]);
  }
}
