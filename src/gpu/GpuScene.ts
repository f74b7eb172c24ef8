import { type Camera, type Scene, type WebGLRenderer } from 'three';
import { type Feature, OPTIONAL_FEATURES } from '../layout/features';
import { ATLAS_NAMES } from '../scene/materials/maps';
import { PackedScene } from '../scene/PackedScene';
import { Snapshot } from '../scene/Snapshot';
import { backdropColorOf, surroundingsOf } from '../scene/surroundings';
import type { Warn } from '../scene/warnings';
import type { Defines } from '../shaders/assemble';
import { AlbedoTable } from './AlbedoTable';
import { Atlas } from './Atlas';
import { EnvironmentMap } from './EnvironmentMap';
import { HeapTexture } from './HeapTexture';
import { Surveyor } from './Surveyor';

/** The stack grows in steps, so that adding an object seldom compiles again. */
const STACK_STEP = 8;
const LEAST_STACK = 16;
/** The solid angle up to which the bright part of an environment counts as a sun. */
const WIDEST_SUN = 0.01;

/** A scene on the GPU: its textures, and the defines and uniforms of a shader that reads them. */
export class GpuScene {
  readonly packed: PackedScene;
  uniforms: Record<string, unknown> = {};
  hasNoisyCoverage = false;
  private stackSize = LEAST_STACK;
  private readonly heap: HeapTexture;
  private readonly atlases: Atlas[];
  private readonly environment: EnvironmentMap;
  private readonly background: EnvironmentMap;
  private readonly albedoTable: AlbedoTable;
  private readonly surveyor: Surveyor;
  private readonly surroundings = new Snapshot();

  constructor(renderer: WebGLRenderer, private readonly warn: Warn) {
    this.packed = new PackedScene(renderer.capabilities.maxTextureSize, warn);
    this.heap = new HeapTexture(renderer);
    this.surveyor = new Surveyor(renderer);
    this.packed.materials.device = { clipping: renderer, meanOf: this.surveyor.meanOf };
    this.atlases = ATLAS_NAMES.map((name) => new Atlas(renderer, name));
    this.environment = new EnvironmentMap(renderer);
    this.background = new EnvironmentMap(renderer);
    this.albedoTable = new AlbedoTable(renderer);
  }

  /** Each pass leaves out the optional features that it does not ask for. */
  defines(optional: Feature[] = []): Defines {
    const features = [...this.packed.features].filter((feature) => optional.includes(feature) || !OPTIONAL_FEATURES.includes(feature));
    return { ...Object.fromEntries(features.map((feature) => [`HAS_${feature}`, 1])), STACK_SIZE: this.stackSize };
  }

  require(feature: Feature): void {
    this.packed.features.add(feature);
  }

  /** Catches up with the scene, and uploads what changed. Returns whether its picture may differ. */
  update(scene: Scene, camera: Camera): boolean {
    const { packed, surroundings } = this;
    const { environment, background } = surroundingsOf(scene, this.warn);
    const ownBackground = background.texture === environment.texture && background.blur === 0 ? null : background.texture;
    const remapped = [this.environment.update(environment.texture), this.background.update(ownBackground, background.blur)].includes(true);
    const environmentIntensity = environment.texture ? environment.intensity * this.environment.scale : 0;
    const shown = ownBackground ? this.background : this.environment;
    const backgroundIntensity = background.texture ? background.intensity * shown.scale : -1;
    surroundings.number(environmentIntensity).number(backgroundIntensity);
    for (const { texture, rotation } of [environment, background]) if (texture) surroundings.array(rotation.elements);

    const survey = this.environment.survey(() => this.copyMaps());
    const repacked = packed.update(scene, camera.layers, survey, environmentIntensity);
    const { catcher, features } = packed;
    const backdropColor = backdropColorOf(scene);
    const glassShowsBackdrop = backdropColor !== null && features.has('GLASS');
    // The tint of glass and caustics on the catcher are traced against the backdrop's colour.
    if (glassShowsBackdrop || (backdropColor && catcher.isPresent && packed.beams.plan)) surroundings.array(backdropColor);
    surroundings.array(catcher.plane).array(catcher.look);
    if (!surroundings.changed() && !remapped && !repacked) return false;

    if (environment.texture || background.texture) this.require('ENVIRONMENT');
    if (ownBackground) this.require('OWN_BACKGROUND');
    if (catcher.isPresent) this.require('CATCHER');
    this.hasNoisyCoverage = !background.texture && (catcher.isPresent || glassShowsBackdrop || features.has('ALPHA') || packed.fog?.isPresent === true);
    const { topLevel, lights, materials, environmentTable } = packed;
    const hasSun = environmentIntensity > 0 && environmentTable.levels > 0 && environmentTable.solidAngle < WIDEST_SUN;
    if (hasSun) this.require('SUN');
    this.stackSize = Math.max(this.stackSize, Math.ceil((topLevel.depth + 1) / STACK_STEP) * STACK_STEP);
    this.heap.update(packed.heap);
    const layouts = ATLAS_NAMES.map((name) => materials.atlases[name]);
    if (layouts.some(({ isShrunk }) => isShrunk)) this.warn('textures-shrunk', scene, 'has more texture than this device can hold, so the largest are traced at a lower resolution.');
    // Reading the survey would wait behind these, and the trace pass cannot compile before that.
    if (survey !== 'awaited') {
      this.copyMaps();
      this.albedoTable.update(packed.features);
    }

    const lit = lights.seenFrom(packed.focus);
    this.uniforms = {
      heap: this.heap.texture,
      heapRowHeight: 1 / packed.heap.rows,
      rootNode: topLevel.root,
      planes: topLevel.planes,
      sceneOrigin: packed.origin,
      ...Object.fromEntries(ATLAS_NAMES.map((name, i) => [name, this.atlases[i].target.texture])),
      atlasTexelSizes: layouts.flatMap(({ width, height }) => [1 / width, 1 / height]),
      albedoTable: this.albedoTable.target.texture,
      ...packed.beams.uniforms,
      lightTree: lights.lightTree,
      areaLights: lights.areaLights,
      areaTree: lights.areaTree,
      hemispheres: lights.hemispheres,
      environmentMap: this.environment.target?.texture ?? null,
      backgroundMap: shown.target?.texture ?? null,
      environmentFromWorld: environment.rotation,
      backgroundFromWorld: background.rotation,
      environmentIntensity,
      backgroundIntensity,
      environmentTable: [packed.environmentBlock.address, environmentIntensity > 0 ? environmentTable.levels : 0, lights.environmentRank],
      typicalRadiance: lit.radiance + (environmentTable.evenIrradiance * environmentIntensity) / Math.PI,
      punctualRadiance: lit.punctualRadiance,
      punctualLights: lit.punctual,
      sunPdf: hasSun ? 0.5 / WIDEST_SUN : 1e31,
      glassShowsBackdrop,
      backdropColor: backdropColor ?? [1, 1, 1],
      catcherPlane: catcher.plane,
      catcherLook: catcher.look,
      ...packed.fog?.uniforms,
      two: 2,
    };
    return true;
  }

  dispose(): void {
    for (const owner of [this.heap, ...this.atlases, this.environment, this.background, this.albedoTable, this.surveyor]) owner.dispose();
  }

  private copyMaps(): void {
    ATLAS_NAMES.forEach((name, i) => this.atlases[i].update(this.packed.materials.atlases[name]));
  }
}
