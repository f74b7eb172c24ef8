import { type Camera, type Scene, Vector3, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import { GpuScene } from '../gpu/GpuScene';
import type { Pass, Region } from '../gpu/Pass';
import { SceneProgram } from '../gpu/SceneProgram';
import { FORWARD_FEATURES } from '../layout/features';
import { CameraRays } from '../scene/CameraRays';
import { Snapshot } from '../scene/Snapshot';
import { isWorkerBuilding } from '../scene/trees/workers';
import type { Warn } from '../scene/warnings';
import type { Defines } from '../shaders/assemble';
import guidesShader from '../shaders/passes/guides.glsl';
import traceShader from '../shaders/passes/trace.glsl';
import { DEFAULT_SETTINGS, type DepthOfField, type Settings } from '../state/settings';
import type { Cost } from './cost';
import { Forward, type Preparation } from './Forward';
import { lensRadius, lensUniforms } from './lens';
import { Roulette } from './Roulette';
import { settingDefines, showsLight, splits, viewUniforms } from './views';

/** Scatterings in fog do not count as bounces. */
const FOG_PATH_LENGTH = 48;

/** The first three samples are drawn one by one, the first and third into one half of the film. So the third draw can replace the first. */
const RETAKE = [{}, { firstSample: 2 }, { firstSample: 0, sampleCount: 2, previousCount: 0 }];

/** One ray toward the known triangle, which ends there. Only if it misses is the pixel left uncovered. */
const KNOWN_RAY = {
  originFromPixel: Array(9).fill(0), directionFromPixel: [0, 0, 0, 0, 0, 0, 0, 0, 1], viewDepth: 9, lensX: [0, 0, 0], lensY: [0, 0, 0],
  planes: [0, 0], backgroundIntensity: -1, scatterings: [0, 0], sampleCount: 1,
};

/** Some samples of one picture. */
export interface Job {
  rays: CameraRays;
  firstSample: number;
  sampleCount: number;
  /** Those of passes/runningMean.glsl. */
  uniforms: Record<string, unknown>;
}

/** Knows how a sample of the scene is taken. When and where is up to its caller. */
export class Sampler {
  readonly scene: GpuScene;
  private settings: Settings = DEFAULT_SETTINGS;
  private disposed = false;
  private warmed: Pass | null = null;
  private readonly trace: SceneProgram;
  private readonly guides: SceneProgram;
  private readonly forward: Forward;
  private readonly roulette: Roulette;
  private readonly view = new Snapshot();

  constructor(private readonly renderer: WebGLRenderer, warn: Warn) {
    this.scene = new GpuScene(renderer, warn);
    this.trace = new SceneProgram(renderer, traceShader);
    this.guides = new SceneProgram(renderer, guidesShader);
    this.forward = new Forward(renderer, this.scene, this.trace);
    this.roulette = new Roulette(renderer);
  }

  /** Whether geometry is still being built or uploaded. Each `update` does some more. */
  get isPreparingScene(): boolean {
    return !this.scene.packed.isReady;
  }

  get canTrace(): boolean {
    return this.trace.pass !== null && !this.isPreparingScene;
  }

  get canGuide(): boolean {
    return this.guides.pass !== null;
  }

  get compiled(): Promise<unknown> {
    return Promise.all([this.trace.compiled, this.guides.compiled, this.forward.compiled, this.roulette.waited]);
  }

  /** From the camera to the middle of the content. */
  get contentDistance(): number {
    const { camera, origin, focus } = this.scene.packed;
    return (camera && new Vector3().setFromMatrixPosition(camera.matrixWorld).sub(origin).distanceTo(focus)) || 1;
  }

  /** About how many rays a long path takes, beside a shadow ray for each. */
  get pathLength(): number {
    const { bounces, advanced: { lightSamples = 1 } } = this.settings;
    return (bounces * lightSamples + (this.scene.packed.fog?.isPresent ? FOG_PATH_LENGTH : 0)) * (splits(this.settings) ? 2 : 1);
  }

  /** Catches up with the scene and the settings. Says whether samples would now differ, and whether their cost may. */
  update(scene: Scene, camera: Camera, settings: Settings): { changed: boolean; costChanged: boolean } {
    const { packed } = this.scene;
    const { bounces, seed, view, roulette, advanced: { lightSampling = 'mis', lightSamples = 1, sampler = 'sobol', lightTracing = true } } = (this.settings = settings);
    const rowsBefore = packed.heap.rows;
    packed.camera = camera;
    const sceneChanged = this.scene.update(scene, camera) && !packed.isOnlyUploading;
    const { lens } = this;
    if (lens) this.view.array([lensRadius(camera, lens), lens.focusDistance ?? 0, lens.blades ?? 0, ...(lens.target ?? [])]);
    this.view.value(roulette).value(lightSampling).number(lightSamples).value(sampler).value(lightTracing);
    const changed = this.view.number(bounces).number(seed).value(view).changed() || sceneChanged;
    if (!showsLight(view)) this.scene.require('INSPECTION');
    const compiles = (changed || packed.isOnlyUploading) && packed.knowsFeatures && this.trace.request(this.defines());
    if (changed) for (const helper of [this.forward, this.roulette]) helper.restart(settings);
    return { changed, costChanged: compiles || packed.heap.rows > rowsBefore };
  }

  requestGuides(): void {
    if (this.scene.packed.knowsFeatures) this.guides.request(this.defines(['SUN']));
  }

  /** Some drivers compile only at the first draw. One pixel makes them do that while the trees are built. */
  warmUp(target: WebGLRenderTarget, job: Job): void {
    const { pass } = this.trace;
    const { packed } = this.scene;
    if (packed.isPacked || !isWorkerBuilding() || !pass || pass === this.warmed || packed.heap.dirtyRows.size > 0) return;
    this.warmed = pass;
    this.drawKnownTriangle(target, job);
    this.renderer.getContext().flush();
  }

  /** Draws one pixel with the scene's own shader and textures, whose geometry need not be ready. */
  drawKnownTriangle(target: WebGLRenderTarget, job: Job): void {
    this.trace.pass!.draw(target, { ...this.uniformsFor(job), ...KNOWN_RAY, rootNode: this.scene.packed.knownTriangle }, [0, 0, 1, 1]);
  }

  /** Does about `budget` pixel samples' worth of what must come before a job's samples. Until that is `ready`, they would lack light paths, or what roulette learns. */
  prepare(job: Job, budget: number): Preparation {
    const uniforms = () => this.uniformsFor(job);
    const forward = this.forward.prepare(job.rays, job.firstSample, uniforms, budget);
    if (!forward.ready) return forward;
    const { work, ready } = this.roulette.prepare(job.rays, this.scene.packed.focus, job.firstSample, this.trace.pass!, uniforms, budget - forward.work);
    return { work: forward.work + work, ready };
  }

  drawSamples(target: WebGLRenderTarget, job: Job, region?: Region): void {
    this.trace.pass!.draw(target, { ...this.uniformsFor(job), ...(this.forward.skipsFirstSample && RETAKE[job.firstSample]) }, region);
  }

  drawGuides(target: WebGLRenderTarget, job: Job, region?: Region): void {
    this.guides.pass!.draw(target, this.uniformsFor(job), region);
  }

  async measureCost(): Promise<Cost> {
    const { measureCost } = await import('./cost');
    const { packed } = this.scene;
    return measureCost(this.renderer, traceShader, () => this.defines(), (pass, target) => {
      if (!packed.camera || !packed.isReady || this.disposed) throw new Error('PathTracer: `measureCost` needs a scene that has been drawn, and is not being prepared.');
      const rays = new CameraRays(packed.camera, packed.origin, target.width, target.height);
      pass.draw(target, { ...this.uniformsFor({ rays, firstSample: 0, sampleCount: 1, uniforms: {} }), ...this.roulette.uniformsFor(rays, Infinity) });
    });
  }

  dispose(): void {
    this.disposed = true;
    for (const owner of [this.scene, this.scene.packed, this.trace, this.guides, this.forward, this.roulette]) owner.dispose();
  }

  private get lens(): DepthOfField | false {
    const { depthOfField } = this.settings;
    return depthOfField === true ? {} : depthOfField;
  }

  private defines(optional = this.settings.advanced.lightTracing === false ? [] : FORWARD_FEATURES): Defines {
    return { ...this.scene.defines(optional), ...settingDefines(this.settings) };
  }

  private uniformsFor({ rays, firstSample, sampleCount, uniforms }: Job): Record<string, unknown> {
    const { lens, scene } = this;
    const { originFromPixel, directionFromPixel, viewDepth } = rays;
    return {
      ...scene.uniforms, ...viewUniforms(this.settings), ...(lens && lensUniforms(scene.packed.camera!, rays, lens, scene.packed)), ...uniforms,
      ...this.forward.uniformsFor(rays, firstSample), ...this.roulette.uniformsFor(rays, firstSample),
      originFromPixel, directionFromPixel, viewDepth, firstSample, sampleCount,
    };
  }
}
