import { type Camera, type Layers, type Light, type Mesh, type Scene, type SpotLight, Vector3 } from 'three';
import type { Feature } from '../layout/features';
import { Download, Lazy } from '../state/Lazy';
import { Catcher } from './Catcher';
import { Slice } from './Chore';
import { collectObjects } from './collectObjects';
import type { FogTable } from './fog/FogTable';
import { BeamTable } from './forward/BeamTable';
import { focusOf } from './geometry/focus';
import type { Part } from './geometry/Part';
import { PartTable } from './geometry/PartTable';
import { TopLevel } from './geometry/TopLevel';
import { Block, Heap } from './Heap';
import { packKnownTriangle } from './knownTriangle';
import { type EnvironmentTable, NO_TABLE } from './lights/environmentTable';
import { LightTable, type Slides } from './lights/LightTable';
import { noteLight } from './lights/threeLights';
import { checkLimits } from './limits';
import { MaterialTable } from './materials/MaterialTable';
import { Snapshot } from './Snapshot';
import { soundLights, warnOfNonFinite } from './soundInput';
import { setWaitingForTrees } from './trees/workers';
import type { Warn } from './warnings';

/** Content further than this many of its own sizes from the origin would lose precision, so the origin follows it. */
const MOST_SIZES_FROM_ORIGIN = 64;

const fogModule = /* @__PURE__ */ new Lazy(() => import('./fog/FogTable'));

/** A three.js graph as the arrays that the shader reads, kept in step by comparing values. It does no GL work. */
export class PackedScene {
  readonly heap: Heap;
  readonly materials: MaterialTable;
  readonly topLevel: TopLevel;
  readonly lights: LightTable;
  readonly beams: BeamTable;
  readonly catcher = new Catcher();
  /** The root of a tree of its own, beside the scene's. */
  readonly knownTriangle: number;
  /** Loaded for the first fog. */
  fog: FogTable | null = null;
  environmentTable = NO_TABLE;
  readonly environmentBlock = new Block();
  /** Only grows, so that going back to an earlier look never compiles again. */
  readonly features = new Set<Feature>();
  /** All packed positions are measured from this point of the world. */
  readonly origin = new Vector3();
  /** The middle of the content, from `origin`. */
  readonly focus = new Vector3();
  /** Chooses the level of each LOD. */
  camera: Camera | null = null;
  /** False while heavy geometry is being prepared, a slice in each update. It must not be traced meanwhile. */
  isPacked = true;
  /** Whether the last update had nothing new, but only more of the heap to upload. */
  isOnlyUploading = false;

  private readonly parts: PartTable;
  private readonly preview = new Snapshot();
  private readonly lighting = new Snapshot();
  private readonly beamed = new Snapshot();
  private readonly projectors = new Snapshot();
  private slides: Slides = [];
  private emissive: Part[] = [];
  private awaitsSurvey = false;
  private readonly fogCode = new Download(fogModule, 'fog');
  private hasMovedOrigin = false;
  /** Rows that only hidden parts have changed can wait, and must not restart the picture. */
  private needsUpload = false;

  constructor(maxTextureSize: number, private readonly warn: Warn) {
    this.heap = new Heap(maxTextureSize);
    this.knownTriangle = packKnownTriangle(this.heap);
    this.materials = new MaterialTable(this.heap, maxTextureSize);
    this.parts = new PartTable(this.heap, this.materials, warn);
    this.topLevel = new TopLevel(this.heap);
    this.lights = new LightTable(this.heap, warn);
    this.beams = new BeamTable(this.heap);
  }

  /** Whether the heap holds the whole scene, and all of it has been uploaded. */
  get isReady(): boolean {
    return this.isPacked && this.lights.isBuilt && !(this.needsUpload && this.heap.dirtyRows.size > 0);
  }

  /** Whether `features` is all that the scene will need. */
  get knowsFeatures(): boolean {
    return this.knowsEmitters && this.lights.isBuilt;
  }

  /** Catches up with the scene, whose world matrices are current. Returns whether its picture may differ, or there is more to upload. */
  update(scene: Scene, layers: Layers, survey: EnvironmentTable | 'awaited' | null, environmentIntensity: number): boolean {
    const [wasReady, rowsBefore] = [this.isReady, this.heap.rows];
    const { meshes, lights: allLights, catcher, fogs, hollow } = collectObjects(scene, layers, this.camera, this.warn);
    const lights = soundLights(allLights, this.warn);
    this.awaitsSurvey = survey === 'awaited';
    const hasAllElse = (fogs.length === 0 || this.loadFog()) && !this.awaitsSurvey;
    for (const light of lights) this.projectors.value(light).value((light as Partial<SpotLight>).map);
    const signs = [this.materials.refresh(lights), this.parts.notice(meshes, scene), this.projectors.changed(), !this.isPacked, !hasAllElse];
    const changes = signs.includes(true) ? this.packParts(scene, meshes, lights, hasAllElse) : [];
    warnOfNonFinite(scene, this.camera, changes.length > 0 ? this.parts.shown : [], this.warn);
    this.catcher.update(catcher, this.isPacked ? this.parts.shown : [], this.origin);
    if (this.knowsEmitters && survey !== 'awaited') changes.push(this.packLights(lights, survey ?? NO_TABLE, environmentIntensity));
    if (!this.isPacked) changes.push(this.previewChanged(lights));
    if (changes.includes(true)) this.fog?.forgetContent();
    if (this.fog && this.isPacked) changes.push(this.fog.update(fogs, hollow, this.parts.shown, lights, this.camera, this.origin));
    changes.push(this.beamed.value(this.catcher.isPresent).number(environmentIntensity).changed());
    const changed = changes.includes(true);
    if (changed && this.knowsFeatures) this.aimBeams(environmentIntensity);
    if (changed && this.isPacked) this.heap.shrink();
    this.needsUpload = changed || !wasReady || this.heap.rows !== rowsBefore;
    this.isOnlyUploading = !changed && this.isPacked && !this.isReady;
    return changed || this.isOnlyUploading;
  }

  dispose(): void {
    setWaitingForTrees(this, false);
  }

  /** Which lights emissive parts add is known only once they are packed. */
  private get knowsEmitters(): boolean {
    return this.isPacked || (!this.awaitsSurvey && this.emissive.length === 0);
  }

  /** Returns whether the code for fog has arrived. */
  private loadFog(): boolean {
    this.features.add('FOG');
    const code = this.fogCode.poll();
    if (code) this.fog ??= new code.FogTable(this.heap, this.warn);
    return this.fog !== null;
  }

  /** Returns whether the geometry changed, and whether its looks did. */
  private packParts(scene: Scene, meshes: Mesh[], lights: Light[], hasAllElse: boolean): boolean[] {
    const { materials, parts } = this;
    materials.begin();
    parts.collect(meshes, scene);
    this.slides = lights.map((light) => materials.useSlide(light));
    materials.commit();
    checkLimits(parts.shown, lights.length, this.heap.maxRows);
    this.emissive = parts.shown.filter(({ material }) => material.radiance);
    const moved = this.packGeometry(hasAllElse);
    if (moved) this.catcher.forgetFloor();
    return [moved, this.dressParts()];
  }

  /** Returns whether the geometry changed, or began or ceased to be prepared. */
  private packGeometry(hasAllElse: boolean): boolean {
    const { parts, topLevel, isPacked: wasPacked } = this;
    const slice = new Slice();
    let placed: boolean;
    let changed = wasPacked && topLevel.vacate();
    while ((placed = parts.prepare(this.origin, slice)) && topLevel.notice(parts.shown)) {
      changed = true;
      // Not twice running, since content of no size would never be near enough.
      this.hasMovedOrigin = this.followContent(!this.hasMovedOrigin);
      if (!this.hasMovedOrigin) break;
    }

    this.isPacked = placed && slice.run([topLevel]) && hasAllElse;
    setWaitingForTrees(this, !this.isPacked);
    return changed || this.isPacked !== wasPacked;
  }

  /** Returns whether the origin moved. */
  private followContent(mayMoveOrigin: boolean): boolean {
    const focus = focusOf(this.parts.shown);
    if (!focus) return false;
    this.focus.copy(focus.center);
    if (!mayMoveOrigin || focus.center.length() <= MOST_SIZES_FROM_ORIGIN * focus.size) return false;
    this.origin.add(focus.center);
    this.focus.set(0, 0, 0);
    return true;
  }

  /** Returns whether that changes the traced picture. */
  private dressParts(): boolean {
    let changed = false;
    for (const part of this.parts.shown) {
      if (!part.dress()) continue;
      changed = true;
      for (const feature of part.features) this.features.add(feature);
    }
    return changed && this.isPacked;
  }

  /** Returns whether they changed, or have just been finished. */
  private packLights(lights: Light[], survey: EnvironmentTable, environmentIntensity: number): boolean {
    const { emissive, slides } = this;
    for (const part of emissive) this.lighting.value(part).number(part.version);
    if (survey !== this.environmentTable) {
      const address = this.heap.reserve(this.environmentBlock, survey.chances.length / 4);
      this.heap.floats.set(survey.chances, 4 * address);
      this.environmentTable = survey;
    }
    const irradiance = this.environmentTable.irradiance * environmentIntensity;
    lights.forEach((light, i) => noteLight(this.lighting, light, slides[i]));
    const changed = this.lighting.value(survey).number(irradiance).array(this.origin.toArray()).changed();
    if (changed) this.lights.begin(lights, slides, emissive, irradiance, this.origin);
    if (!this.lights.advance()) return changed;
    for (const feature of this.lights.features) this.features.add(feature);
    return true;
  }

  private aimBeams(environmentIntensity: number): void {
    const { beams, isPacked, environmentTable: { solidAngle, evenIrradiance } } = this;
    const sky = { solidAngle, irradiance: evenIrradiance * environmentIntensity };
    beams.build({ parts: this.parts.shown, isPacked, sources: this.lights.sources, sky, hasCatcher: this.catcher.isPresent });
    if (beams.plan) this.features.add('FORWARD');
    if (beams.plan?.needsPhotons) this.features.add('PHOTONS');
  }

  /** Whether the raster picture, which shows while geometry is prepared, is out of date. Drawing a large scene for nothing would slow that. */
  private previewChanged(lights: Light[]): boolean {
    const { preview } = this;
    for (const part of this.parts.shown) {
      preview.value(part).number(part.moves).number(part.pose?.version ?? 0).number(part.packed?.set.notices ?? 0);
      preview.value(part.material).number(part.material.version);
    }
    for (const light of lights) noteLight(preview, light, null);
    return preview.changed();
  }
}
