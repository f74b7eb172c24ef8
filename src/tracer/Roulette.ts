import type { Vector3, WebGLRenderer } from 'three';
import type { Pass } from '../gpu/Pass';
import type { Learner } from '../gpu/roulette/Learner';
import type { Method } from '../gpu/roulette/Statistics';
import type { CameraRays } from '../scene/CameraRays';
import { Download, Lazy } from '../state/Lazy';
import type { Settings } from '../state/settings';
import type { Preparation } from './Forward';
import { splits } from './views';

const NOTHING_LEARNED = { learned: null, learnedGrid: [0, 0, 0, 0], pictureFromPixel: [0, 0], isLearning: false };

const learnerModule = /* @__PURE__ */ new Lazy(() => import('../gpu/roulette/Learner'));

/** Keeps a learner for the current picture where the `roulette` setting wants one, and loads the code for it then. */
export class Roulette {
  private method: Method | null = null;
  private learner: Learner | null = null;
  private readonly code = new Download(learnerModule, '`roulette`');

  constructor(private readonly renderer: WebGLRenderer) {}

  get waited(): Promise<unknown> {
    return Promise.all([this.code.ended, this.learner?.read]);
  }

  /** Call when the scene or the settings have changed. */
  restart(settings: Settings): void {
    this.dispose();
    this.method = splits(settings) ? (settings.roulette as Method) : null;
    if (this.method) void this.code.begin();
  }

  prepare(rays: CameraRays, focus: Vector3, ...training: [sample: number, pass: Pass, uniforms: () => Record<string, unknown>, budget: number]): Preparation {
    const { method } = this;
    const code = method && this.code.poll();
    if (!code) return { work: 0, ready: !method };
    if (this.learner?.rays !== rays) this.dispose();
    return (this.learner ??= new code.Learner(this.renderer, method, rays, focus)).train(...training);
  }

  uniformsFor(rays: CameraRays, sample: number): Record<string, unknown> {
    return { ...NOTHING_LEARNED, ...this.learner?.uniformsFor(sample, rays) };
  }

  dispose(): void {
    this.learner?.dispose();
    this.learner = null;
  }
}
