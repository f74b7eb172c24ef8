import { WebGLRenderer } from 'three';
import { deviceLimits } from '../state/deviceLimits';
import { Losses, MOST_LOSSES } from '../state/Losses';
import { Store } from '../state/store';

/** A viewer, as the shared renderer sees it. */
export interface Tenant {
  canvas: HTMLCanvasElement;
  /** The pixels that it needs. */
  bufferSize(): { width: number; height: number };
}

/** How long the browser is given to restore a context before another is made. It doubles with each try. */
const FIRST_WAIT_MS = 1000;
const MOST_TRIES = 3;
/** What is left of the memory budget after each loss, which is often for want of memory. */
const BUDGET_AFTER_LOSS = 0.7;

let current: SharedRenderer | undefined;

/** The page's one WebGL context. Browsers allow only 8 to 16, and a shared one compiles each program once. */
export class SharedRenderer {
  /** Replaced if its context is lost and not restored. */
  renderer!: WebGLRenderer;
  /** The device's own limit. A viewer may lower the renderer's, to save memory. */
  maxTextureSize = 0;
  /** The bytes that the viewers may hold together. */
  budget = deviceLimits().bytes;
  /** `failure` is set once it has given up on a lost context. */
  readonly health = new Store<{ failure?: Error }>({});
  private readonly tenants = new Set<Tenant>();
  private readonly losses = new Losses();
  private timer?: ReturnType<typeof setTimeout>;

  /** Throws where WebGL2 is missing. */
  static join(tenant: Tenant): SharedRenderer {
    // A newcomer has nothing in a lost context to wait for.
    if (!current) current = new SharedRenderer();
    else if (current.lost) current.replace();
    current.tenants.add(tenant);
    return current;
  }

  private constructor() {
    this.replace();
  }

  leave(tenant: Tenant): void {
    if (!this.tenants.delete(tenant) || this.tenants.size > 0) return;
    current = undefined;
    clearTimeout(this.timer);
    this.renderer.dispose();
    if (!this.lost) this.renderer.forceContextLoss();
  }

  /** Tries again after it has given up. */
  retry(): void {
    if (!this.health.get().failure) return;
    this.health.update({ failure: undefined });
    this.replaceLater(0);
  }

  get lost(): boolean {
    return this.renderer.getContext().isContextLost();
  }

  /** Runs `draw` in a corner of the shared canvas, and copies the result to the tenant's own. */
  paint(tenant: Tenant, draw: () => void): void {
    const { renderer } = this;
    const source = renderer.domElement;
    const { width, height } = tenant.bufferSize();
    this.fitTenants();
    renderer.setViewport(0, 0, width, height);
    draw();
    // The viewer keeps its last picture until the context is back.
    if (this.lost) return;

    const { canvas } = tenant;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext('2d')!;
    context.globalCompositeOperation = 'copy';
    context.drawImage(source, 0, source.height - height, width, height, 0, 0, width, height);
  }

  /** One size serves all, because a resize reallocates the drawing buffer and stalls the GPU. */
  fitTenants(): void {
    const sizes = [...this.tenants].map((tenant) => tenant.bufferSize());
    const width = Math.max(...sizes.map((size) => size.width));
    const height = Math.max(...sizes.map((size) => size.height));
    const { domElement } = this.renderer;
    if (domElement.width !== width || domElement.height !== height) this.renderer.setSize(width, height, false);
  }

  private replace(): void {
    const renderer = new WebGLRenderer({ alpha: true, antialias: true, powerPreference: 'high-performance' });
    const inUse = () => this.renderer === renderer && this.tenants.size > 0;
    renderer.domElement.addEventListener('webglcontextlost', () => inUse() && this.onLost());
    renderer.domElement.addEventListener('webglcontextrestored', () => (inUse() ? this.onRestored() : renderer.forceContextLoss()));
    this.renderer?.dispose();
    this.renderer = renderer;
    this.maxTextureSize = renderer.capabilities.maxTextureSize;
    this.onRestored();
  }

  private onLost(): void {
    this.losses.note();
    this.budget = deviceLimits().bytes * BUDGET_AFTER_LOSS ** this.losses.count;
    this.tellTenants('webglcontextlost');
    // Raster has one more chance than the tracer.
    if (this.losses.count > MOST_LOSSES) this.giveUp();
    else this.replaceLater(0);
  }

  private onRestored(): void {
    clearTimeout(this.timer);
    this.health.update({ failure: undefined });
    this.tellTenants('webglcontextrestored');
  }

  private replaceLater(tries: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      try {
        if (this.lost) this.replace();
      } catch (cause) {
        if (tries + 1 < MOST_TRIES) this.replaceLater(tries + 1);
        else this.giveUp(cause);
      }
    }, FIRST_WAIT_MS * 2 ** tries);
  }

  private giveUp(cause?: unknown): void {
    this.health.update({ failure: new Error('The WebGL context was lost, and no lasting one could be had in its place.', { cause }) });
  }

  /** Whatever watches a viewer's `gl.domElement`, the tracer included, must hear what happens to the context. */
  private tellTenants(type: string): void {
    for (const { canvas } of [...this.tenants]) canvas.dispatchEvent(new Event(type));
  }
}
