import { type Layers, type Scene, Vector3 } from 'three';
import type { Feature } from '../layout/features';
import { collectObjects } from './collectObjects';
import { focusOf } from './geometry/focus';
import { PartTable } from './geometry/PartTable';
import { TopLevel } from './geometry/TopLevel';
import { Block, Heap } from './Heap';
import { type EnvironmentSurvey, type EnvironmentTable, packEnvironmentTable } from './lights/environmentTable';
import { LightTable } from './lights/LightTable';
import { noteLight } from './lights/threeLights';
import { MaterialTable } from './materials/MaterialTable';
import { Snapshot } from './Snapshot';
import type { Warn } from './warnings';

/** Content further than this many of its own sizes from the origin would lose precision, so the origin follows it. */
const MOST_SIZES_FROM_ORIGIN = 64;
/** Two atlases this wide are 512 MB. */
const MOST_ATLAS_SIZE = 8192;

/** A three.js graph as the arrays that the shader reads, kept in step by comparing values. It does no GL work. */
export class PackedScene {
  readonly heap: Heap;
  readonly materials: MaterialTable;
  readonly topLevel: TopLevel;
  readonly lights: LightTable;
  environmentTable: EnvironmentTable = { address: 0, levels: 0, irradiance: 0 };
  /** Only grows, so that going back to an earlier look never compiles again. */
  readonly features = new Set<Feature>();
  /** All packed positions are measured from this point of the world. */
  readonly origin = new Vector3();
  /** The middle of the content, from `origin`. */
  readonly focus = new Vector3();

  private readonly parts: PartTable;
  private readonly environmentBlock = new Block();
  private readonly shownParts = new Snapshot();
  private readonly lighting = new Snapshot();
  private survey: EnvironmentSurvey | null = null;

  constructor(maxTextureSize: number, private readonly warn: Warn) {
    this.heap = new Heap(maxTextureSize);
    this.materials = new MaterialTable(this.heap, Math.min(maxTextureSize, MOST_ATLAS_SIZE));
    this.parts = new PartTable(this.heap, this.materials, warn);
    this.topLevel = new TopLevel(this.heap);
    this.lights = new LightTable(this.heap, warn);
  }

  /** Catches up with the scene, whose world matrices are current. Returns whether its picture may differ. */
  update(scene: Scene, layers: Layers, survey: EnvironmentSurvey | null, environmentIntensity: number): boolean {
    const { meshes, lights } = collectObjects(scene, layers, this.warn);
    this.parts.collect(meshes, scene);
    this.materials.commit();
    const { shown } = this.parts;

    for (const part of shown) this.shownParts.value(part);
    let changed = this.shownParts.changed();
    changed = this.placeParts() || changed;
    if (changed) {
      this.followContent();
      this.topLevel.build(shown);
    }

    const emissive = [];
    for (const part of shown) {
      if (part.dress()) {
        changed = true;
        for (const feature of part.features) this.features.add(feature);
      }
      if (!part.material.radiance) continue;
      emissive.push(part);
      this.lighting.value(part).number(part.version);
    }

    if (survey !== this.survey) this.environmentTable = packEnvironmentTable(this.heap, this.environmentBlock, (this.survey = survey));
    const irradiance = this.environmentTable.irradiance * environmentIntensity;
    for (const light of lights) noteLight(this.lighting, light);
    if (!this.lighting.value(survey).number(irradiance).array(this.origin.toArray()).changed()) return changed;
    this.lights.build(lights, emissive, irradiance, this.origin);
    for (const feature of this.lights.features) this.features.add(feature);
    return true;
  }

  private placeParts(): boolean {
    let moved = false;
    for (const part of this.parts.shown) moved = this.parts.place(part, this.origin) || moved;
    return moved;
  }

  private followContent(): void {
    const focus = focusOf(this.parts.shown);
    if (!focus) return;
    this.focus.copy(focus.center);
    if (focus.center.length() <= MOST_SIZES_FROM_ORIGIN * focus.size) return;
    this.origin.add(focus.center);
    this.focus.set(0, 0, 0);
    this.placeParts();
  }
}
