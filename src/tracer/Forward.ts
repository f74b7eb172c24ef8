import { Matrix4, type WebGLRenderer } from 'three';
import type { LightTracer } from '../gpu/forward/LightTracer';
import type { GpuScene } from '../gpu/GpuScene';
import type { SceneProgram } from '../gpu/SceneProgram';
import { FORWARD_FEATURES } from '../layout/features';
import type { CameraRays } from '../scene/CameraRays';
import type { Plan } from '../scene/forward/plan';
import { Download, Lazy } from '../state/Lazy';
import { DEFAULT_SETTINGS, type Settings } from '../state/settings';
import { blockAt } from './schedule';
import { settingDefines, viewUniforms } from './views';

export interface Preparation {
  /** In pixel samples. */
  work: number;
  ready: boolean;
}

const READY = { work: 0, ready: true };
const WAITING = { work: 0, ready: false };
/** A splat names its pixel in 24 bits. */
const MOST_PIXELS = 2 ** 24;

const lightTracer = /* @__PURE__ */ new Lazy(() => import('../gpu/forward/LightTracer'));

function blockAround(sample: number): [first: number, size: number] {
  let first = sample;
  while (first > 0 && blockAt(first - 1).half === blockAt(sample).half) first--;
  return [first, blockAt(first).remaining];
}

/** Says which samples get light paths, and loads the code for them when a scene first needs it. */
export class Forward {
  private settings: Settings = DEFAULT_SETTINGS;
  private tracer: LightTracer | null = null;
  private disposed = false;
  private readonly code = new Download(lightTracer, 'caustics');

  constructor(private readonly renderer: WebGLRenderer, private readonly scene: GpuScene, private readonly trace: SceneProgram) {}

  get compiled(): Promise<unknown> {
    return Promise.all([this.code.ended, this.tracer?.program.compiled]);
  }

  /** The first picture does not wait for a second shader, where it is right without. That sample has specks, so it is soon taken again. */
  get skipsFirstSample(): boolean {
    return this.plan?.isEssential === false;
  }

  /** Call when the scene or the settings have changed. */
  restart(settings: Settings): void {
    this.settings = settings;
    this.tracer?.forget();
    if (!this.plan) return;
    // Where compiling holds up the GPU, it waits until after a first sample that can do without.
    void this.code.begin().then(() => !this.skipsFirstSample || this.trace.compilesAside()).then((now) => now && this.compile());
  }

  prepare(rays: CameraRays, sample: number, uniforms: () => Record<string, unknown>, budget: number): Preparation {
    const { plan } = this;
    if (!plan || (sample === 0 && this.skipsFirstSample) || rays.width * rays.height > MOST_PIXELS) return READY;
    const [first, size] = blockAround(sample);
    if (this.tracer?.uniformsFor(rays, first)) return READY;
    if (this.code.poll()) this.compile();
    return this.tracer?.trace(plan, rays, first, size, uniforms(), budget) ?? WAITING;
  }

  /** For the trace pass. Without light paths, camera paths keep all the light. */
  uniformsFor(rays: CameraRays, sample: number): Record<string, unknown> {
    return this.tracer?.uniformsFor(rays, blockAround(sample)[0]) ?? {
      // An integer sampler needs an integer texture, read or not.
      forwardReaches: [0, 0], photonReach: 0, splatScale: 0, cellFromWorld: new Matrix4(), splats: null, cells: null, photons: this.scene.uniforms.heap,
    };
  }

  dispose(): void {
    this.disposed = true;
    this.tracer?.dispose();
  }

  private get plan(): Plan | null {
    const { settings } = this;
    // Direct light is left to camera paths.
    return settings.advanced.lightTracing !== false && viewUniforms(settings).scatterings[1] > 1 ? this.scene.packed.beams.plan : null;
  }

  private compile(): void {
    if (!lightTracer.value || this.disposed || !this.plan || !this.scene.packed.knowsFeatures) return;
    this.tracer ??= new lightTracer.value.LightTracer(this.renderer);
    this.tracer.request({ ...this.scene.defines(FORWARD_FEATURES), ...settingDefines({ ...DEFAULT_SETTINGS, depthOfField: this.settings.depthOfField }) });
  }
}
